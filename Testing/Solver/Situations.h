// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Core/Archive.h"
#include "Solver/Simulate/Simulate.h"
#include "Solver/Storage/Storage.h"
#include "Testing/Solver/Transport/Worlds.h"

/// Records that take a fit down each of its paths.
namespace multiscale::worlds
{

/// A hash of all that a fit returns. Throws if it failed.
inline std::size_t Digest(const Result& result)
{
  Drawn(result);
  Bytes all = EncodeModel(result.Model) +
    PackAll(
      result.Latent, result.Summary.Warnings, result.Summary.Objective, result.Summary.Reason);
  for (const auto& [name, value] : result.Summary.Entries)
  {
    all += PackAll(name, value);
  }
  return std::hash<Bytes>()(all);
}

/// With slow drivers, and more sites than a pool of Few holds.
inline Record Aquifer()
{
  SimulationOptions options;
  options.Sites = 53;
  options.Steps = 1501;
  return Simulate(options).Record;
}

inline Options Few()
{
  Options options;
  options.Replicates = 5;
  options.LocalLags = 23;
  options.Transport.Neighbours = 12;
  return options;
}

/// A chain with gaps, spikes, a stuck site, a copied one, and times that only some sites have.
inline Record FaultyChain()
{
  constexpr Index Steps = 1101, Sites = 40;
  Matrix values = Chain(std::vector<Vector>(Sites - 1, PureDelay(0.6, 2)), Steps, 1);
  values(500, 16) = values(700, 31) = 90;
  values = (Noise(Steps, Sites, 2).array() < -1.2).select(Missing, values);
  values.col(3).setConstant(4);
  values.topLeftCorner(20, 30).setConstant(Missing);
  values.col(37) = 2 * values.col(1);
  values.topRows(5).setConstant(Missing);
  return RecordOf(values, Line(Sites).rowwise().reverse());
}

/// Travel within a step, under rain that comes in bursts.
inline Record RainyRiver()
{
  constexpr Index Steps = 1203, Sites = 37;
  const Vector bursts = (0.25 * Drain(Noise(Steps, 1, 3), 0.98)).array().exp();
  Matrix values =
    bursts.asDiagonal() * (Noise(Steps, Sites, 4) + 2 * Noise(Steps, 1, 5).replicate(1, Sites));
  for (Index site = 1; site < Sites; ++site)
  {
    values.col(site) += Through(Vector::LinSpaced(2, 0.6, 0.2), values.col(site - 1));
  }
  return RecordOf(values, Line(Sites));
}

/// One release that passes down a line of wells.
inline Record SlugTest()
{
  constexpr Index Steps = 200, Sites = 20;
  Matrix values = 1e-3 * Noise(Steps, Sites, 6);
  Vector curve = Drain(Vector::Unit(Steps, 5), 0.7);
  for (Index site = 0; site < Sites; ++site)
  {
    values.col(site) += curve;
    curve = Through(InverseGaussian(1, 5, 1.5), curve);
  }
  return RecordOf(values, Line(Sites));
}

} // namespace multiscale::worlds
