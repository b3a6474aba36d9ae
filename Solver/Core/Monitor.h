// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include <atomic>
#include <chrono>
#include <exception>
#include <functional>
#include <string>
#include <thread>

namespace multiscale
{

struct Progress
{
  std::string Stage;
  double Fraction = 0; ///< Of the whole job. It never falls.
};

enum class Verdict
{
  Continue,
  Finish, ///< Stop refining and return the best result so far.
  Abort   ///< Stop and return nothing.
};

/// Always called on the thread that started the job.
using ProgressCallback = std::function<Verdict(const Progress&)>;

/// Unwinds a job whose callback answered Abort.
class Aborted : public std::exception
{
public:
  const char* what() const noexcept override { return "Aborted by the user."; }
};

/// Carries progress out of a job, and the caller's verdict and the time limit into it.
class Monitor
{
public:
  /// A `timeLimit` of zero seconds means none.
  explicit Monitor(ProgressCallback callback = {}, double timeLimit = 0);

  /// Begins a stage that ends at fraction `until` of the job. Call it outside parallel loops.
  void Stage(std::string name, double until);

  /// Reports the fraction done of the current stage. Safe on any thread. Throws Aborted.
  void Advance(double fraction);

  /// Whether optional work should be skipped, on the callback's word or for lack of time.
  /// Outside parallel loops all ranks must ask together, and get one answer.
  bool ShouldFinish();

  /// Whether ShouldFinish has ever answered yes on this rank.
  bool FinishedEarly() const { return this->CutShort; }

private:
  ProgressCallback Callback;
  double TimeLimit;
  std::chrono::steady_clock::time_point Start = std::chrono::steady_clock::now();
  std::thread::id Owner = std::this_thread::get_id();
  Progress Current;
  double StageBegin = 0;
  double StageEnd = 0;
  std::atomic<Verdict> Wish{ Verdict::Continue };
  std::atomic<bool> CutShort{ false };
};

} // namespace multiscale
