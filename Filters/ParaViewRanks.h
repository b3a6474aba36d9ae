// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Parallel/Ranks.h"

class vtkMultiProcessController;

namespace multiscale
{

/// The processes of a parallel pvserver or pvbatch, or else just this one.
class ParaViewRanks : public Ranks
{
public:
  ParaViewRanks();

  int Count() const override;
  int Own() const override;
  std::vector<Bytes> Exchange(const Bytes& message) override;
  void Sum(double* values, std::size_t count) override;
  void Send(const void* data, std::size_t size, int to) override;
  void Receive(void* data, std::size_t size, int from) override;

private:
  vtkMultiProcessController* Controller;
};

/// WithRanks for the body of a RequestData. Only the first rank reports an error.
void RunOnAllRanks(const std::function<void()>& work);

} // namespace multiscale
