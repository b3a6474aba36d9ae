// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Evaluate/Recursion.h"

#include "Solver/Hierarchy/Whitening.h"
#include "Solver/Model/Validation.h"

#include <cmath>

namespace multiscale
{
namespace
{

/// Keeps a dying response out of the slow subnormal numbers.
float Flush(float value)
{
  return std::abs(value) < 1e-20F ? 0 : value;
}

} // namespace

Recursion::Recursion(const Network& network)
  : Past(network.Nodes.size())
  , Present(network.Nodes.size())
  , Sequence(SameStepOrder(network))
{
  const Whitening whitening = WhiteningOf(network);
  this->LongestLag = multiscale::LongestLag(whitening);
  for (const int node : this->Sequence)
  {
    for (const WhiteningTerm& term : whitening[node])
    {
      if (term.Source != node && term.Kernel(0) != 0)
      {
        this->Present[node].emplace_back(term.Source, -term.Kernel(0));
      }
      if (const Index lags = term.Kernel.size() - 1; lags > 0)
      {
        this->Past[node].push_back(
          { term.Source, -term.Kernel.tail(lags).reverse().cast<float>() });
      }
    }
  }
}

float Recursion::FromPast(const Series& values, Index row, int node) const
{
  float sum = 0;
  for (const Term& term : this->Past[node])
  {
    const Index lags = term.Weights.size();
    sum += term.Weights.dot(values.col(term.Source).segment(row - lags, lags));
  }
  return Flush(sum);
}

float Recursion::FromPresent(const Series& values, Index row, int node) const
{
  float sum = 0;
  for (const auto& [source, weight] : this->Present[node])
  {
    sum += weight * values(row, source);
  }
  return sum;
}

void Recursion::Run(Series& values, Index begin, Index end) const
{
  for (Index row = begin; row < end; ++row)
  {
    for (const int node : this->Sequence)
    {
      values(row, node) += this->FromPast(values, row, node) + this->FromPresent(values, row, node);
    }
  }
}

void Recursion::RunTransposed(Series& values) const
{
  for (Index row = values.rows() - 1; row >= this->LongestLag; --row)
  {
    for (auto node = this->Sequence.rbegin(); node != this->Sequence.rend(); ++node)
    {
      const float value = Flush(values(row, *node));
      for (const auto& [source, weight] : this->Present[*node])
      {
        values(row, source) += weight * value;
      }
      for (const Term& term : this->Past[*node])
      {
        const Index lags = term.Weights.size();
        values.col(term.Source).segment(row - lags, lags) += value * term.Weights;
      }
    }
  }
}

} // namespace multiscale
