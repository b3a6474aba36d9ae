// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Report/Report.h"

#include "Solver/Geometry/Positions.h"
#include "Solver/Model/Validation.h"
#include "Solver/Report/Units.h"

#include <cmath>

namespace multiscale
{
namespace
{

double Distance(const Eigen::Vector3d& from, const Eigen::Vector3d& to, bool geographic)
{
  const Eigen::Vector3d offset = to - from;
  if (!geographic)
  {
    return offset.norm();
  }
  constexpr double radians = Pi / 180;
  const auto haversine = [](double degrees)
  { return std::pow(std::sin(degrees * radians / 2), 2); };
  const double angle = haversine(offset.y()) +
    std::cos(from.y() * radians) * std::cos(to.y() * radians) * haversine(offset.x());
  return std::hypot(2 * EarthRadius * std::asin(std::sqrt(std::min(angle, 1.0))), offset.z());
}

double RatioOrZero(double numerator, double denominator)
{
  return denominator > 0 ? numerator / denominator : 0;
}

Interval ReplicateInterval(const Edge& edge, Index row, double unit, double estimate)
{
  std::vector<float> samples;
  for (const auto replicate : edge.Replicates.colwise())
  {
    if (row == 0 || (replicate[0] != 0 && std::isfinite(replicate[row])))
    {
      samples.push_back(std::copysign(1.0F, static_cast<float>(unit)) * replicate[row]);
    }
  }
  const Interval interval = CentralInterval(std::move(samples), IntervalLevel);
  if (std::isnan(interval.Lower))
  {
    return interval;
  }
  // A few replicates, or those of a doubtful edge, may all lie to one side of the estimate.
  return { std::min(interval.Lower * std::abs(unit), estimate),
    std::max(interval.Upper * std::abs(unit), estimate) };
}

EdgeReport DescribeEdge(const Edge& edge, double gainUnit, double timeStep, double length)
{
  const KernelMoments moments = Moments(edge.Kernel);
  EdgeReport report;
  report.Source = edge.Source;
  report.Target = edge.Target;
  report.Gain = moments.Gain * gainUnit;
  report.Delay = moments.Delay * timeStep;
  report.Spread = moments.Spread * timeStep;
  report.GainInterval = ReplicateInterval(edge, 0, gainUnit, report.Gain);
  report.DelayInterval = ReplicateInterval(edge, 1, timeStep, report.Delay);
  report.SpreadInterval = ReplicateInterval(edge, 2, timeStep, report.Spread);
  report.Score = edge.Score;
  report.Confidence = edge.Confidence;
  report.Length = length;
  report.Speed = RatioOrZero(length, report.Delay);
  // The travel times of convection and diffusion have the variance 2 delay^2 / Peclet.
  report.Peclet = RatioOrZero(2 * moments.Delay * moments.Delay, moments.Spread * moments.Spread);
  report.Dispersivity = RatioOrZero(length, report.Peclet);
  return report;
}

std::vector<EdgeReport> DescribeEdges(
  const Model& model, const Network& network, const Points& positions, const Vector& units)
{
  std::vector<EdgeReport> reports;
  for (const Edge& edge : network.Edges)
  {
    if (edge.Drawn)
    {
      reports.push_back(DescribeEdge(edge, units[edge.Target] / units[edge.Source], model.TimeStep,
        Distance(positions.col(edge.Source), positions.col(edge.Target), model.Geographic)));
    }
  }
  return reports;
}

std::vector<ComponentReport> DescribeComponents(const Model& model)
{
  std::vector<ComponentReport> components(model.Global.Nodes.size());
  for (ComponentReport& component : components)
  {
    // Where one without sites is drawn.
    component.Centroid = model.Positions.rowwise().mean();
  }
  for (Index site = 0; site < model.Positions.cols(); ++site)
  {
    if (model.Component[site] < 0)
    {
      continue;
    }
    ComponentReport& component = components[model.Component[site]];
    Eigen::Vector3d offset = model.Positions.col(site) - component.Centroid;
    if (model.Geographic && component.Sites > 0)
    {
      // The short way round, for components that straddle the date line.
      offset.x() = std::remainder(offset.x(), 360);
    }
    component.Centroid += offset / ++component.Sites;
  }
  return components;
}

} // namespace

Report Describe(const Model& model)
{
  Validate(model);
  Report report;
  for (Index site = 0; site < model.Positions.cols(); ++site)
  {
    const int component = model.Component[site];
    report.Sites.push_back({ component, component >= 0 ? model.Membership(site, component) : 0,
      model.Velocity.col(site) / model.TimeStep });
  }
  report.Components = DescribeComponents(model);
  Points centroids(3, report.Components.size());
  for (Index component = 0; component < centroids.cols(); ++component)
  {
    centroids.col(component) = report.Components[component].Centroid;
  }
  report.GlobalEdges = DescribeEdges(model, model.Global, centroids, ComponentUnits(model));
  report.LocalEdges = DescribeEdges(model, model.Local, model.Positions, SiteUnits(model));
  for (EdgeReport& edge : report.LocalEdges)
  {
    edge.Bridge = model.Component[edge.Source] != model.Component[edge.Target];
  }
  return report;
}

} // namespace multiscale
