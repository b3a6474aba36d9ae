// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Answers/Spill.h"

#include "Solver/Answers/Requirements.h"
#include "Solver/Core/Error.h"
#include "Solver/Kernels/History.h"
#include "Solver/Parallel/Parallel.h"

#include <algorithm>
#include <iomanip>

namespace multiscale
{
namespace
{

/// Such gains are below what any laboratory can measure, and most points of a map have one.
constexpr double LeastGain = 1e-6;

/// Where the flow does not vary with depth, a point that was picked a little above the map is on
/// it.
Eigen::Vector3d PlaceOf(const SourceModel& model, const Eigen::Vector3d& position)
{
  const Eigen::Vector3d place = model.Frame.ToMap(position);
  const Vector& depths = model.Field.Depths;
  const double depth =
    depths.size() > 0 ? std::clamp(place.z(), depths.minCoeff(), depths.maxCoeff()) : 0;
  return { place.x(), place.y(), depth };
}

template <typename Columns, typename Column>
void Append(Columns& columns, const Column& column)
{
  columns.conservativeResize(Eigen::NoChange, columns.cols() + 1);
  columns.col(columns.cols() - 1) = column;
}

void Append(Vector& values, double value)
{
  values.conservativeResize(values.size() + 1);
  values(values.size() - 1) = value;
}

} // namespace

Model WithSiteAt(const Model& model, const Eigen::Vector3d& position)
{
  auto fitted = std::make_shared<SourceModel>(RequireField(model, "follow a release at a point"));
  const Eigen::Vector3d place = PlaceOf(*fitted, position), at = fitted->Frame.FromMap(place);
  // Any grid has the same margin, to within one of its steps.
  constexpr int resolution = 100;
  const MapGrid grid(*fitted, resolution);
  const Eigen::Vector3d low = grid.Origin, high = grid.Position(grid.Size() - 1);
  if (!at.allFinite() || (at - low).cwiseMin(high - at).head<2>().minCoeff() < 0)
  {
    const auto text = [](double value) { return Text(std::setprecision(9), value); };
    throw Error("SourcePoint (", text(position.x()), ", ", text(position.y()), ") lies outside ",
      "the flow field. Choose a point near the wells, with x from ", text(low.x()), " to ",
      text(high.x()), " and y from ", text(low.y()), " to ", text(high.y()), ".");
  }
  Append(fitted->Places, place);
  Append(fitted->Background, 0.0);
  Append(fitted->Misfit, 0.0);
  fitted->Arrivals.emplace_back();

  Model wider = model;
  wider.Names.emplace_back("Point");
  Append(wider.Positions, at);
  Append(wider.Velocity, Eigen::Vector3d::Zero());
  Append(wider.Mean, fitted->Floor);
  Append(wider.Scale, fitted->Unit);
  wider.Component.push_back(-1);
  wider.Membership.conservativeResizeLike(Matrix::Zero(wider.Mean.size(), model.Membership.cols()));
  wider.Local.Nodes.emplace_back().NoiseLags =
    Vector::Constant(1, fitted->Kept(place, model.TimeStep / fitted->Step));
  wider.Sources = std::move(fitted);
  return wider;
}

Plume::Plume(const SourceModel& model, const Eigen::Vector3d& position, const MapGrid& grid)
  : Passages(grid.Size())
  , Step(model.Step)
{
  SourceModel everywhere;
  everywhere.Field = model.Field;
  everywhere.Places.resize(3, grid.Size());
  const Eigen::Vector3d from = PlaceOf(model, position);
  ParallelFor(grid.Size(),
    [&](Index point)
    {
      everywhere.Places.col(point) = model.Frame.ToMap(grid.Position(point));
      this->Passages[point] = everywhere.Through(from, static_cast<int>(point), false).Way;
    });
}

Vector Plume::At(double time, const Spill& spill) const
{
  const Index count = spill.Curve.size();
  const Eigen::ArrayXd ages = time - spill.Step * Eigen::ArrayXd::LinSpaced(count, 0, count - 1);
  const double decay = spill.HalfLife > 0 ? std::log(2) / spill.HalfLife : 0;
  Vector values = Vector::Zero(count + 1);
  values.tail(count) = spill.Curve.array() * (-decay * ages.max(0)).exp();
  const double step = spill.Step / spill.Retardation;
  const History history(values, -1);
  const Eigen::ArrayXd now = Eigen::ArrayXd::Constant(1, time / spill.Step);
  Vector rise = Vector::Zero(this->Passages.size());
  ParallelFor(rise.size(),
    [&](Index point)
    {
      if (const Passage& way = this->Passages[point]; way.Gain > LeastGain)
      {
        rise(point) = std::max(history.Arriving(way.InStepsOf(step / this->Step), now)(0), 0.0);
      }
    });
  return rise;
}

} // namespace multiscale
