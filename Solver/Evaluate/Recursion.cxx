// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Evaluate/Recursion.h"

#include "Solver/Hierarchy/Whitening.h"
#include "Solver/Model/Validation.h"

#include <algorithm>
#include <cmath>

namespace multiscale
{
namespace
{

/// Keeps a dying response out of the slow subnormal numbers.
float Flush(float value)
{
  return std::abs(value) < 1e-15F ? 0 : value;
}

} // namespace

Recursion::Recursion(const Network& network, bool reversed)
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
      this->Connect(reversed ? node : term.Source, reversed ? term.Source : node, -term.Kernel);
    }
  }
  if (reversed)
  {
    std::reverse(this->Sequence.begin(), this->Sequence.end());
  }
}

void Recursion::Connect(int source, int target, const Vector& weights)
{
  if (source != target && weights(0) != 0)
  {
    this->Present[target].emplace_back(source, weights(0));
  }
  for (int first = 1; first < weights.size(); first += Width)
  {
    Taps taps{ source, std::min(first + Width - 1, std::max(this->LongestLag, Width)),
      Packet::Zero() };
    for (int lag = first; lag < std::min<Index>(first + Width, weights.size()); ++lag)
    {
      taps.Weights(taps.Longest - lag) = Flush(weights(lag));
    }
    if (!taps.Weights.isZero(0))
    {
      this->Past[target].push_back(taps);
    }
  }
}

float Recursion::FromPast(const Series& values, Index row, int node) const
{
  Packet sums = Packet::Zero();
  for (const Taps& taps : this->Past[node])
  {
    if (row >= Width)
    {
      sums += taps.Weights * Packet::Map(&values(row - taps.Longest, taps.Source));
    }
    else
    {
      sums.tail(row) += taps.Weights.tail(row) * values.col(taps.Source).head(row).array();
    }
  }
  return Flush(sums.sum());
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

} // namespace multiscale
