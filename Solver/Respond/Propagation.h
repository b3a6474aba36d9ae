// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Respond/Circuit.h"

#include <vector>

namespace multiscale
{

/// Runs a circuit forward in time from rest, one block of steps at a time.
///
/// Each terminal pushes its values into the future of its targets, so the parts that a release has
/// not reached, or has left, cost nothing. Only lags within a block are taken step by step. The
/// rest follow as dense products when the block is complete.
class Propagation
{
public:
  static constexpr int BlockSteps = 16;
  using Block = Eigen::Array<float, BlockSteps, 1>;

  /// Smaller values count as zero, on the scale of an input of one.
  static constexpr float Floor = 1e-8F;

  /// Values stop growing here, so that an unstable replicate stays finite.
  static constexpr float Ceiling = 1e12F;

  /// `order` is circuit.Reach(inlet). Keeps references to both.
  Propagation(const Circuit& circuit, const std::vector<int>& order, int inlet, Index replicate);

  /// Computes the next block, with `input` entering at the inlet.
  void Advance(const Block& input);

  /// Whether the terminal has any value in the latest block, and those values.
  bool IsActive(int terminal) const { return this->States[terminal].Active; }
  const Block& Values(int terminal) const { return this->States[terminal].Values; }

  /// The largest magnitude that is on its way to a later block.
  float UnderWay() const;

private:
  /// A wire's kernel, with a block of zeros before lag 0 and enough after its end.
  struct Taps
  {
    int To = 0;
    int FirstBlock = 0;
    int LastBlock = 0;
    Eigen::ArrayXf Weights;
  };

  struct State
  {
    Block Values = Block::Zero();
    bool Active = false;
    bool Wired = false;

    /// Those that act within a block come first, and are Near in number.
    std::vector<Taps> Outgoing;
    std::size_t Near = 0;
  };

  void Wire(int terminal);
  void Step(int step);
  void PushAhead(const State& state);

  const Circuit& Wiring;
  const std::vector<int>& Order;
  int Inlet;
  Index Replicate;
  std::vector<State> States;

  /// Entry b holds, per terminal, what has so far arrived for the block that lies b blocks ahead.
  std::vector<std::vector<Block>> Arrived;
};

} // namespace multiscale
