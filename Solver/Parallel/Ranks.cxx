// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Parallel/Ranks.h"

#include "Solver/Core/Error.h"
#include "Solver/Core/Monitor.h"
#include "Solver/Parallel/Parallel.h"

#include <algorithm>
#include <exception>
#include <utility>

namespace multiscale
{
namespace
{

// The last byte of every message. A rank that leaves the job says so in whichever exchange the
// others reach next, so none of them can wait for it in vain.
enum class Topic : char
{
  Results,
  Vote,
  Finished,
  Aborted,
  Failed
};

struct Job
{
  Ranks& Processes;

  /// Set once every rank knows that the job has ended. No more messages follow.
  std::exception_ptr End;
};

thread_local Job* CurrentJob = nullptr;
thread_local int Depth = 0;

Job* SharedJob()
{
  return Depth == 0 ? CurrentJob : nullptr;
}

std::exception_ptr ReasonToEnd(const std::vector<Bytes>& messages)
{
  const auto find = [&](auto matches)
  {
    return std::find_if(messages.begin(), messages.end(),
      [&](const Bytes& message) { return matches(static_cast<Topic>(message.back())); });
  };
  if (const auto failed = find([](Topic topic) { return topic == Topic::Failed; });
      failed != messages.end())
  {
    return std::make_exception_ptr(Error(failed->substr(0, failed->size() - 1)));
  }
  if (find([](Topic topic) { return topic == Topic::Aborted; }) != messages.end())
  {
    return std::make_exception_ptr(Aborted());
  }
  const auto first = static_cast<Topic>(messages.front().back());
  if (find([&](Topic topic) { return topic != first; }) != messages.end())
  {
    return std::make_exception_ptr(Error("The ranks came to different results on the way. Run the "
                                         "same build of the plugin on all of them."));
  }
  return nullptr;
}

std::vector<Bytes> Exchange(Job& job, Topic topic, Bytes message = {})
{
  std::vector<Bytes> messages;
  if (!job.End)
  {
    message.push_back(static_cast<char>(topic));
    messages = job.Processes.Exchange(message);
    job.End = ReasonToEnd(messages);
  }
  if (job.End)
  {
    std::rethrow_exception(job.End);
  }
  return messages;
}

// Runs `work`, and tells the other ranks if it throws.
void Guard(Job& job, const std::function<void()>& work)
{
  try
  {
    work();
  }
  catch (const Aborted&)
  {
    Exchange(job, Topic::Aborted);
  }
  catch (const std::exception& exception)
  {
    Exchange(job, Topic::Failed, exception.what());
  }
}

void AppendPart(Bytes& message, const Bytes& part)
{
  const std::size_t size = part.size();
  message.append(reinterpret_cast<const char*>(&size), sizeof size).append(part);
}

std::string_view TakePart(std::string_view& message)
{
  std::size_t size = 0;
  message.copy(reinterpret_cast<char*>(&size), sizeof size);
  const std::string_view part = message.substr(sizeof size, size);
  message.remove_prefix(sizeof size + part.size());
  return part;
}

} // namespace

void WithRanks(Ranks& ranks, const std::function<void()>& work)
{
  if (ranks.Count() == 1)
  {
    work();
    return;
  }
  Job job{ ranks, nullptr };
  struct Scope
  {
    Job* Before;
    ~Scope() { CurrentJob = this->Before; }
  } const scope{ std::exchange(CurrentJob, &job) };
  Guard(job, work);
  Exchange(job, Topic::Finished);
}

void ShareTasks(std::ptrdiff_t count, const std::function<void(std::ptrdiff_t)>& run,
  const std::function<Bytes(std::ptrdiff_t)>& pack,
  const std::function<void(std::ptrdiff_t, std::string_view)>& unpack)
{
  Job* job = SharedJob();
  if (job == nullptr)
  {
    ParallelFor(count, run);
    return;
  }
  // Tasks are dealt out in turn, because neighbours tend to cost alike.
  const std::ptrdiff_t ranks = job->Processes.Count();
  const std::ptrdiff_t own = job->Processes.Own();
  std::vector<Bytes> packed((count + ranks - 1 - own) / ranks);
  const auto runAndPack = [&](std::ptrdiff_t turn)
  {
    run(turn * ranks + own);
    packed[turn] = pack(turn * ranks + own);
  };
  Guard(*job, [&] { ParallelFor(static_cast<std::ptrdiff_t>(packed.size()), runAndPack); });

  Bytes message;
  for (Bytes& part : packed)
  {
    AppendPart(message, std::exchange(part, {}));
  }
  const std::vector<Bytes> messages = FromAllRanks(std::move(message));
  std::vector<std::string_view> unread(messages.begin(), messages.end());
  for (std::ptrdiff_t task = 0; task < count; ++task)
  {
    if (task % ranks != own)
    {
      unpack(task, TakePart(unread[task % ranks]));
    }
  }
}

Ranks* SharingRanks()
{
  Job* job = SharedJob();
  return job == nullptr ? nullptr : &job->Processes;
}

std::vector<Bytes> FromAllRanks(Bytes own)
{
  Job* job = SharedJob();
  if (job == nullptr)
  {
    return { std::move(own) };
  }
  std::vector<Bytes> messages = Exchange(*job, Topic::Results, std::move(own));
  for (Bytes& message : messages)
  {
    message.pop_back();
  }
  return messages;
}

bool OnAnyRank(bool holds)
{
  Job* job = SharedJob();
  if (job == nullptr)
  {
    return holds;
  }
  const std::vector<Bytes> votes = Exchange(*job, Topic::Vote, holds ? "y" : "n");
  return std::any_of(votes.begin(), votes.end(), [](const Bytes& vote) { return vote[0] == 'y'; });
}

WithinOneRank::WithinOneRank()
{
  ++Depth;
}

WithinOneRank::~WithinOneRank()
{
  --Depth;
}

} // namespace multiscale
