// SPDX-License-Identifier: BSD-3-Clause
#include "ParaViewRanks.h"

#include "Solver/Core/Monitor.h"

#include <vtkMultiProcessController.h>

#include <algorithm>

namespace multiscale
{
namespace
{

constexpr int MessageTag = 20'141;

/// Calls `transfer` with the start and the length of each part, since MPI counts in ints.
template <typename Transfer>
void InParts(std::size_t count, const Transfer& transfer)
{
  constexpr std::size_t longest = std::size_t{ 1 } << 27;
  for (std::size_t done = 0; done < count; done += longest)
  {
    transfer(done, static_cast<vtkIdType>(std::min(longest, count - done)));
  }
}

} // namespace

ParaViewRanks::ParaViewRanks()
  : Controller(vtkMultiProcessController::GetGlobalController())
{
}

int ParaViewRanks::Count() const
{
  return this->Controller ? this->Controller->GetNumberOfProcesses() : 1;
}

int ParaViewRanks::Own() const
{
  return this->Controller ? this->Controller->GetLocalProcessId() : 0;
}

std::vector<Bytes> ParaViewRanks::Exchange(const Bytes& message)
{
  const auto ownSize = static_cast<long long>(message.size());
  std::vector<long long> sizes(this->Count());
  this->Controller->AllGather(&ownSize, sizes.data(), 1);
  std::vector<Bytes> messages(sizes.size());
  messages[this->Own()] = message;
  for (int rank = 0; rank < this->Count(); ++rank)
  {
    messages[rank].resize(sizes[rank]);
    InParts(messages[rank].size(),
      [&](std::size_t start, vtkIdType length)
      { this->Controller->Broadcast(&messages[rank][start], length, rank); });
  }
  return messages;
}

void ParaViewRanks::Sum(double* values, std::size_t count)
{
  InParts(count,
    [&](std::size_t start, vtkIdType length)
    {
      const std::vector<double> own(values + start, values + start + length);
      this->Controller->AllReduce(own.data(), values + start, length, vtkCommunicator::SUM_OP);
    });
}

void ParaViewRanks::Send(const void* data, std::size_t size, int to)
{
  InParts(size,
    [&](std::size_t start, vtkIdType length)
    { this->Controller->Send(static_cast<const char*>(data) + start, length, to, MessageTag); });
}

void ParaViewRanks::Receive(void* data, std::size_t size, int from)
{
  InParts(size,
    [&](std::size_t start, vtkIdType length)
    { this->Controller->Receive(static_cast<char*>(data) + start, length, from, MessageTag); });
}

void RunOnAllRanks(const std::function<void()>& work)
{
  ParaViewRanks ranks;
  try
  {
    WithRanks(ranks, work);
  }
  catch (const Aborted&)
  {
    throw;
  }
  catch (const std::exception&)
  {
    if (ranks.Own() == 0)
    {
      throw;
    }
  }
}

} // namespace multiscale
