// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Core/Monitor.h"
#include "Solver/Respond/Respond.h"
#include "Solver/Simulate/Darcy.h"
#include "Solver/Simulate/SimulationOptions.h"

#include <functional>
#include <utility>

namespace multiscale
{

/// Throws Error if an option is out of range.
void Validate(const SimulationOptions& options);

/// The number of cells along x and along y.
std::pair<Index, Index> GridSize(const SimulationOptions& options);

/// A channelled aquifer with wells, between pressures of +100 on its left and -100 on its right.
class Aquifer
{
public:
  /// Throws Error if an option is out of range.
  explicit Aquifer(const SimulationOptions& options);

  const Field& Permeability() const { return this->Permeabilities; }
  const Mask& Channels() const { return this->ChannelCells; }
  const Flow& MeanFlow() const { return this->Flows.front(); }
  const std::vector<Cell>& Sites() const { return this->SiteCells; }

  Points SitePositions() const;

  /// The one farthest to the left, or site 0 if there is none.
  int FirstSiteInChannel() const;

  /// Of the mean flow. Cells are numbered along x first.
  Points CellVelocities() const;
  Points SiteVelocities() const;

  /// Adds to the concentration at each site, just before it is measured at the given step.
  using Injector = std::function<void(Index step, Eigen::Ref<Eigen::RowVectorXd> amounts)>;

  /// The concentration at the sites (the columns), from a clean start. The boundary pressures
  /// fluctuate as `pressures` draws them, or stay at their means if it is null.
  RowMatrix Run(
    Index steps, const Injector& inject, RandomEngine* pressures, Monitor* monitor = nullptr) const;

  /// To one unit at a site at step 0, under the mean flow. It takes about 5 microseconds a step
  /// at the default size.
  Matrix MeanFlowResponse(int site, Index horizon) const;

  /// The same as the mean over many histories of the pressures, with their 90% band.
  Response TrueResponse(int site, Index horizon, Monitor* monitor = nullptr) const;

private:
  void ScaleToSpeed(double speed);
  Injector Impulse(int site, Index horizon) const;

  SimulationOptions Options;
  Mask ChannelCells;
  Field Permeabilities;
  std::vector<Cell> SiteCells;

  /// The mean flow, then the change that one standard deviation of each way to fluctuate makes.
  std::vector<Flow> Flows;
};

} // namespace multiscale
