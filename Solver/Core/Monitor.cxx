// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Core/Monitor.h"

#include "Solver/Parallel/Ranks.h"

#include <algorithm>
#include <utility>

namespace multiscale
{

Monitor::Monitor(ProgressCallback callback, double timeLimit)
  : Callback(std::move(callback))
  , TimeLimit(timeLimit)
{
}

void Monitor::Stage(std::string name, double until)
{
  this->Current.Stage = std::move(name);
  this->StageBegin = this->StageEnd;
  this->StageEnd = std::max(until, this->StageBegin);
  this->Advance(0);
}

void Monitor::Advance(double fraction)
{
  if (this->Callback && this->Wish != Verdict::Abort && std::this_thread::get_id() == this->Owner)
  {
    const double reached =
      this->StageBegin + std::clamp(fraction, 0.0, 1.0) * (this->StageEnd - this->StageBegin);
    this->Current.Fraction = std::max(this->Current.Fraction, reached);
    this->Wish = std::max(this->Wish.load(), this->Callback(this->Current));
  }
  if (this->Wish == Verdict::Abort)
  {
    throw Aborted();
  }
}

bool Monitor::ShouldFinish()
{
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - this->Start;
  const bool late = this->TimeLimit > 0 && elapsed.count() > this->TimeLimit;
  if (OnAnyRank(late || this->Wish == Verdict::Finish))
  {
    this->CutShort = true;
  }
  return this->CutShort;
}

} // namespace multiscale
