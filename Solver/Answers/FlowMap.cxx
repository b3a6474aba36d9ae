// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Answers/FlowMap.h"

#include "Solver/Core/Error.h"
#include "Solver/Parallel/Parallel.h"

#include <algorithm>

namespace multiscale
{
namespace
{

/// About the sites, as a share of the map. A plume can be followed a little beyond the last well.
constexpr double Margin = 0.1;

/// The field has no detail that more points would show.
constexpr int FinestResolution = 1000;

/// The variance of the velocity at a place, for a mean speed of one.
struct Variances
{
  double Prior = 0;
  double Posterior = 0;
};

Variances VariancesAt(const SourceModel& model, const Eigen::Vector3d& place)
{
  const FlowField& field = model.Field;
  FlowField::FlowSlopes slopes;
  const Eigen::Vector2d velocity = field.At(place.head<2>(), &slopes).Velocity;
  const Eigen::MatrixX2f all =
    slopes.rightCols<2>() + (field.LogSpeedSlopes(place.z()) * velocity.transpose()).cast<float>();
  return { slopes.bottomRightCorner(field.Bumps.rows(), 2).squaredNorm(),
    (model.FieldReplicates.transpose() * all).squaredNorm() /
      static_cast<double>(model.FieldReplicates.cols()) };
}

} // namespace

MapGrid::MapGrid(const SourceModel& model, int resolution)
{
  if (resolution < 2 || resolution > FinestResolution)
  {
    throw Error(
      "Resolution is ", resolution, ". It must lie between 2 and ", FinestResolution, ".");
  }
  Eigen::Vector3d low = Eigen::Vector3d::Constant(Missing), high = low;
  const auto include = [&](const Eigen::Vector3d& place)
  {
    low = low.binaryExpr(place, [](double a, double b) { return std::fmin(a, b); });
    high = high.binaryExpr(place, [](double a, double b) { return std::fmax(a, b); });
  };
  for (Index site = 0; site < model.Places.cols(); ++site)
  {
    include(model.Places.col(site));
  }
  for (const Source& source : model.Sources)
  {
    include(source.Place);
  }
  const Eigen::Vector3d margin(Margin, Margin, 0), sides = high - low + 2 * margin;
  const double step = sides.head<2>().maxCoeff() / (resolution - 1);
  const int layers = std::max<int>(model.Field.Depths.size(), 1);
  const auto along = [&](double side)
  { return std::min(static_cast<int>(std::ceil(side / step)) + 1, resolution); };
  this->Counts << along(sides.x()), along(sides.y()), layers;
  this->Origin = model.Frame.FromMap(low - margin);
  this->Spacing = model.Frame.Size *
    Eigen::Vector3d(step, step, layers > 1 ? sides.z() / (layers - 1) : step)
      .cwiseQuotient(model.Frame.Units);
}

Eigen::Vector3d MapGrid::Position(Index point) const
{
  const Index row = point / this->Counts.x(), layer = row / this->Counts.y();
  const Eigen::Vector3d indices(point % this->Counts.x(), row % this->Counts.y(), layer);
  return this->Origin + indices.cwiseProduct(this->Spacing);
}

FlowMap MapFlow(const SourceModel& model, const MapGrid& grid)
{
  // The field's variation fades away from the wells only because nothing could fit it there. The
  // aquifer varies as much as among them, so the variance that is lacking counts as unexplained.
  double fullPrior = Missing;
  for (Index site = 0; site < model.Places.cols(); ++site)
  {
    if (model.Places.col(site).allFinite())
    {
      fullPrior = std::fmin(fullPrior, VariancesAt(model, model.Places.col(site)).Prior);
    }
  }
  FlowMap map{ Points(3, grid.Size()), Vector(grid.Size()), Vector(grid.Size()) };
  ParallelFor(grid.Size(),
    [&](Index point)
    {
      const Eigen::Vector3d place = model.Frame.ToMap(grid.Position(point));
      const Eigen::Vector3d velocity =
        model.Field.VelocityAt(place) * model.Frame.Size / model.Step;
      map.Velocity.col(point) = velocity.cwiseQuotient(model.Frame.Units);
      map.Speed(point) = velocity.norm();
      const auto [prior, posterior] = VariancesAt(model, place);
      map.Support(point) = std::clamp((prior - posterior) / std::max(prior, fullPrior), 0.0, 1.0);
    });
  return map;
}

} // namespace multiscale
