// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/Drivers/ConditionedStore.h"

#include "Solver/Parallel/Ranks.h"
#include "Solver/Prepare/Limits.h"

#include <utility>

namespace multiscale
{

ConditionedStore::ConditionedStore(
  PreparedStore& prepared, Knowledge knowledge, TransportOptions options, Monitor& monitor)
  : Prepared(prepared)
  , Known(std::move(knowledge))
  , Options(std::move(options))
  , Kept(this->Make(monitor))
{
}

const ConditionedRecord& ConditionedStore::Filled(Monitor& monitor)
{
  if (OnAnyRank(this->Released))
  {
    this->Kept = this->Make(monitor);
    this->Released = false;
  }
  return this->Kept;
}

void ConditionedStore::Release()
{
  if (this->Prepared.IsLarge())
  {
    this->Kept.Values.resize(Eigen::NoChange, 0);
    this->Kept.Unsteadied.resize(Eigen::NoChange, 0);
    this->Released = true;
  }
}

ConditionedRecord ConditionedStore::Make(Monitor& monitor)
{
  const PreparedRecord& prepared = this->Prepared.Filled();
  RequireMemory(2.0 * sizeof(float) * prepared.Values.size(), "Conditioning the series");
  ConditionedRecord record =
    Condition(prepared, this->Known.Forcing(prepared), this->Options, monitor);
  this->Prepared.Release();
  return record;
}

} // namespace multiscale
