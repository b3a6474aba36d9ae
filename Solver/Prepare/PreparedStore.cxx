// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Prepare/PreparedStore.h"

#include "Solver/Parallel/Ranks.h"
#include "Solver/Prepare/Limits.h"

#include <utility>

namespace multiscale
{

PreparedStore::PreparedStore(std::function<PreparedRecord(Summary&)> prepare, double largeBytes)
  : Preparation(std::move(prepare))
  , Kept(this->Preparation(this->Noted))
  , Large(sizeof(float) * this->Kept.Values.rows() * this->Kept.Sites.size() > largeBytes)
{
}

const PreparedRecord& PreparedStore::Filled()
{
  if (OnAnyRank(this->Released))
  {
    ReturnFreedMemory();
    Summary again;
    this->Kept.Values = this->Preparation(again).Values;
    this->Released = false;
  }
  return this->Kept;
}

void PreparedStore::Release()
{
  if (this->Large)
  {
    this->Kept.Values.resize(Eigen::NoChange, 0);
    this->Released = true;
  }
}

Series PreparedStore::Take()
{
  const Series& values = this->Filled().Values;
  if (!this->Large)
  {
    return values;
  }
  this->Released = true;
  return std::exchange(this->Kept.Values, Series(values.rows(), 0));
}

} // namespace multiscale
