// SPDX-License-Identifier: BSD-3-Clause
#include "ParaViewRanks.h"

#include "Interrupt.h"
#include "Solver/Core/Monitor.h"

#include <vtkAlgorithm.h>
#include <vtkMultiProcessController.h>

#include <algorithm>

namespace multiscale
{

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
    this->Broadcast(messages[rank].data(), messages[rank].size(), rank);
  }
  return messages;
}

void ParaViewRanks::Broadcast(void* data, std::size_t size, int from)
{
  // MPI counts in ints.
  constexpr std::size_t longest = std::size_t{ 1 } << 30;
  for (std::size_t sent = 0; sent < size; sent += longest)
  {
    this->Controller->Broadcast(static_cast<char*>(data) + sent,
      static_cast<vtkIdType>(std::min(longest, size - sent)), from);
  }
}

void RunOnAllRanks(vtkAlgorithm* filter, const std::function<void()>& work)
{
  ParaViewRanks ranks;
  try
  {
    WithRanks(ranks, work);
  }
  catch (const Aborted&)
  {
    // Ctrl-C must not set it: see ProgressOf. It may have reached only one of the ranks.
    bool interrupted = false;
    WithRanks(ranks, [&] { interrupted = OnAnyRank(InterruptWatch::Interrupted()); });
    filter->AbortExecute = !interrupted;
    filter->CheckAbort();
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
