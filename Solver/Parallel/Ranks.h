// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace multiscale
{

using Bytes = std::string;

/// Processes that run one job together, such as those of MPI.
class Ranks
{
public:
  virtual ~Ranks() = default;

  virtual int Count() const = 0;

  /// This process, from 0 to Count() - 1.
  virtual int Own() const = 0;

  /// Waits until every rank has called it, and returns what each gave.
  virtual std::vector<Bytes> Exchange(const Bytes& message) = 0;

  /// Waits until every rank has called it, and replaces each value by its sum over them.
  virtual void Sum(double* values, std::size_t count) = 0;

  /// Either may wait until the other rank calls its counterpart, with the same size.
  virtual void Send(const void* data, std::size_t size, int to) = 0;
  virtual void Receive(void* data, std::size_t size, int from) = 0;
};

/// Runs `work`, which every rank must call alike, and lets ShareTasks inside it use all `ranks`.
/// If it throws on one rank, it throws on all: Aborted as such, and anything else as an Error.
/// Only the calling thread ever talks to the other ranks.
void WithRanks(Ranks& ranks, const std::function<void()>& work);

/// ParallelFor over all ranks. Task i is `run` on rank i modulo their count, which `pack`s its
/// result, and every other rank then `unpack`s that. A task must have no other effect that the job
/// relies on.
///
/// Outside WithRanks, and inside a ParallelFor or another ShareTasks, it only runs all tasks.
void ShareTasks(std::ptrdiff_t count, const std::function<void(std::ptrdiff_t)>& run,
  const std::function<Bytes(std::ptrdiff_t)>& pack,
  const std::function<void(std::ptrdiff_t, std::string_view)>& unpack);

/// The ranks that ShareTasks would use here, or null. A rank that has failed says so only in
/// FromAllRanks and the like, so one of those must come just before any other talk with them.
Ranks* SharingRanks();

/// What each rank gave, or only `own` where ShareTasks would not share.
std::vector<Bytes> FromAllRanks(Bytes own);

/// Whether `holds` is true on any rank. Decisions that rest on a clock or on a user go through it,
/// so that the ranks stay in step. Where ShareTasks would not share, it returns `holds`.
bool OnAnyRank(bool holds);

/// While one exists, its thread does not talk to other ranks.
class WithinOneRank
{
public:
  WithinOneRank();
  ~WithinOneRank();
  WithinOneRank(const WithinOneRank&) = delete;
  WithinOneRank& operator=(const WithinOneRank&) = delete;
};

} // namespace multiscale
