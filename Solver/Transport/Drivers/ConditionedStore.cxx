// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/Drivers/ConditionedStore.h"

#include "Solver/Parallel/Ranks.h"
#include "Solver/Prepare/Limits.h"

#include <utility>

namespace multiscale
{

ConditionedStore::ConditionedStore(
  PreparedStore& prepared, Knowledge knowledge, multiscale::Options options, Monitor& monitor)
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
    this->Kept.Unstabilised.resize(Eigen::NoChange, 0);
    this->Released = true;
  }
}

ConditionedRecord ConditionedStore::Make(Monitor& monitor)
{
  const PreparedRecord& prepared = this->Prepared.Filled();
  RequireMemory(2.0 * sizeof(float) * prepared.Values.size(), "Conditioning the series");
  const Series forcing = this->Known.Forcing(prepared);
  PreparedRecord copy = prepared;
  this->Prepared.Release();
  return Condition(std::move(copy), forcing, this->Options, monitor);
}

} // namespace multiscale
