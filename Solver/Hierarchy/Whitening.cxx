// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Hierarchy/Whitening.h"

#include <algorithm>

namespace multiscale
{
namespace
{

Vector WithNoiseFilter(const Vector& kernel, const Vector& noiseLags)
{
  Vector product = Vector::Zero(kernel.size() + noiseLags.size());
  product.head(kernel.size()) = kernel;
  for (Index lag = 1; lag <= noiseLags.size(); ++lag)
  {
    product.segment(lag, kernel.size()) -= noiseLags(lag - 1) * kernel;
  }
  return product;
}

} // namespace

Whitening WhiteningOf(const Network& network)
{
  Whitening whitening(network.Nodes.size());
  for (int index = 0; index < static_cast<int>(network.Nodes.size()); ++index)
  {
    const Node& node = network.Nodes[index];
    const Vector own = WithNoiseFilter(Vector::Ones(1), node.OwnLags);
    whitening[index].push_back({ index, WithNoiseFilter(own, node.NoiseLags) });
  }
  for (const Edge& edge : network.Edges)
  {
    whitening[edge.Target].push_back(
      { edge.Source, WithNoiseFilter(-edge.Kernel, network.Nodes[edge.Target].NoiseLags) });
  }
  return whitening;
}

int LongestLag(const Whitening& whitening)
{
  Index longest = 0;
  for (const auto& terms : whitening)
  {
    for (const WhiteningTerm& term : terms)
    {
      longest = std::max(longest, term.Kernel.size() - 1);
    }
  }
  return longest;
}

Vector InnovationCovariances(
  const Whitening& whitening, const LatentCovariance& covariance, int shift)
{
  Vector variances = Vector::Zero(whitening.size());
  for (Index node = 0; node < variances.size(); ++node)
  {
    for (const WhiteningTerm& first : whitening[node])
    {
      for (const WhiteningTerm& second : whitening[node])
      {
        const auto lags = covariance.Values.col(covariance.ColumnOf(first.Source, second.Source));
        for (Index lag = 0; lag < first.Kernel.size(); ++lag)
        {
          variances(node) += first.Kernel(lag) *
            second.Kernel.dot(lags.segment(covariance.Reach + shift - lag, second.Kernel.size()));
        }
      }
    }
  }
  return variances;
}

} // namespace multiscale
