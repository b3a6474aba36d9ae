// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Record.h"
#include "Solver/Simulate/Aquifer.h"

namespace multiscale
{

/// A record whose truth is known.
struct Simulation
{
  /// The permeability, the mean flow and the true responses.
  multiscale::Aquifer Aquifer;

  /// One step is one second. The sites are named W000, W001 and so on, from left to right.
  multiscale::Record Record;

  /// The log of a slug test. Empty for other kinds of injection.
  std::vector<Injection> Injections;

  /// The sites of the slugs or of the leaks.
  std::vector<int> Sources;
};

/// Solves the paper's equations 5 and 6. Throws Error and Aborted.
Simulation Simulate(const SimulationOptions& options = {}, Monitor* monitor = nullptr);

} // namespace multiscale
