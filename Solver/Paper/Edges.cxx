// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Paper/Edges.h"

namespace multiscale
{

void SetKernel(Network& network, int source, int target, const Eigen::Ref<const Vector>& kernel)
{
  if (kernel.isZero(0))
  {
    return;
  }
  if (source == target)
  {
    network.Nodes[target].OwnLags = kernel;
    return;
  }
  Edge& edge = network.Edges.emplace_back();
  edge.Source = source;
  edge.Target = target;
  edge.Kernel.resize(kernel.size() + 1);
  edge.Kernel << 0, kernel;
}

} // namespace multiscale
