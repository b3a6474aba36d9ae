// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Respond/Propagation.h"

#include <algorithm>
#include <cmath>

namespace multiscale
{

Propagation::Propagation(
  const Circuit& circuit, const std::vector<int>& order, int inlet, Index replicate)
  : Wiring(circuit)
  , Order(order)
  , Inlet(inlet)
  , Replicate(replicate)
  , States(circuit.Terminals())
  , Arrived(1, std::vector<Block>(circuit.Terminals(), Block::Zero()))
{
}

void Propagation::Wire(int terminal)
{
  State& state = this->States[terminal];
  for (const Circuit::Wire& wire : this->Wiring.WiresFrom(terminal))
  {
    // Weights far below the floor would only make slow, subnormal products.
    const auto matters = [](double weight) { return std::abs(weight) > 0.1 * Floor; };
    const Vector kernel = this->Wiring.Kernel(wire, this->Replicate)
                            .unaryExpr([&](double weight) { return matters(weight) ? weight : 0; });
    const Index first = std::find_if(kernel.begin(), kernel.end(), matters) - kernel.begin();
    Index end = kernel.size();
    while (end > first && kernel[end - 1] == 0)
    {
      --end;
    }
    if (first < end)
    {
      Taps& taps = state.Outgoing.emplace_back();
      taps.To = wire.To;
      taps.FirstBlock = static_cast<int>(first / BlockSteps);
      taps.LastBlock = static_cast<int>((end + BlockSteps - 2) / BlockSteps);
      taps.Weights.setZero((taps.LastBlock + 2) * BlockSteps);
      taps.Weights.segment(BlockSteps, end) =
        kernel.head(end).array().min(Ceiling).max(-Ceiling).cast<float>();
      while (static_cast<int>(this->Arrived.size()) <= taps.LastBlock)
      {
        this->Arrived.emplace_back(this->States.size(), Block::Zero());
      }
    }
  }
  state.Near = std::partition(state.Outgoing.begin(), state.Outgoing.end(),
                 [](const Taps& taps) { return taps.FirstBlock == 0; }) -
    state.Outgoing.begin();
  state.Wired = true;
}

void Propagation::Step(int step)
{
  Block* const arrived = this->Arrived.front().data();
  for (const int terminal : this->Order)
  {
    if (std::abs(arrived[terminal][step]) < Floor)
    {
      continue;
    }
    const float value = std::clamp(arrived[terminal][step], -Ceiling, Ceiling);
    State& state = this->States[terminal];
    if (!state.Wired)
    {
      this->Wire(terminal);
    }
    state.Values[step] = value;
    state.Active = true;
    const Taps* const near = state.Outgoing.data();
    for (const Taps *taps = near, *end = near + state.Near; taps != end; ++taps)
    {
      arrived[taps->To] += value * taps->Weights.segment<BlockSteps>(BlockSteps - step);
    }
  }
}

void Propagation::PushAhead(const State& state)
{
  for (const Taps& taps : state.Outgoing)
  {
    for (int ahead = std::max(taps.FirstBlock, 1); ahead <= taps.LastBlock; ++ahead)
    {
      // Two sums, so that each product need not wait for the one before.
      Block even = Block::Zero();
      Block odd = Block::Zero();
      const float* const weights = taps.Weights.data() + (ahead + 1) * BlockSteps;
      for (int step = 0; step < BlockSteps; step += 2)
      {
        even += state.Values[step] * Block::Map(weights - step);
        odd += state.Values[step + 1] * Block::Map(weights - step - 1);
      }
      this->Arrived[ahead][taps.To] += even + odd;
    }
  }
}

void Propagation::Advance(const Block& input)
{
  for (const int terminal : this->Order)
  {
    this->States[terminal].Values.setZero();
    this->States[terminal].Active = false;
  }
  this->Arrived.front()[this->Inlet] += input;
  for (int step = 0; step < BlockSteps; ++step)
  {
    this->Step(step);
  }
  for (const int terminal : this->Order)
  {
    if (this->States[terminal].Active)
    {
      this->PushAhead(this->States[terminal]);
    }
    this->Arrived.front()[terminal].setZero();
  }
  std::rotate(this->Arrived.begin(), this->Arrived.begin() + 1, this->Arrived.end());
}

float Propagation::UnderWay() const
{
  Block largest = Block::Zero();
  for (const std::vector<Block>& block : this->Arrived)
  {
    for (const int terminal : this->Order)
    {
      largest = largest.max(block[terminal].abs());
    }
  }
  return largest.maxCoeff();
}

} // namespace multiscale
