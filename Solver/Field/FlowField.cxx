// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Field/FlowField.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace multiscale
{
namespace
{

/// The narrowest bumps, as a share of the map. It bounds their number, however many sites there
/// are.
constexpr double NarrowestBump = 0.045;

/// Wells cannot show a bump much narrower than the distance between them.
constexpr double NarrowOverSpacing = 0.85;

/// The wide bumps turn the whole plume, and the narrow ones make channels.
constexpr double WideOverNarrow = 2.5;

/// Bumps lie so many widths apart, and at most so many from a site.
constexpr double BumpPitch = 1.3;
constexpr double BumpReach = 1.5;

/// A weight of one changes the velocity by about this share of the mean.
constexpr float BumpStrength = 0.25F;

/// A weight of one changes the logarithm of a layer's speed by this.
constexpr double LayerContrast = 0.7;
constexpr Index MostLayers = 5;

/// The direction in which the places spread most. A lattice along it turns with the map.
Eigen::Matrix2d PrincipalAxes(const Eigen::Matrix2Xd& places)
{
  const Eigen::Matrix2d spread = places * places.transpose();
  const double angle = std::atan2(2 * spread(0, 1), spread(0, 0) - spread(1, 1)) / 2;
  Eigen::Matrix2d axes;
  axes << std::cos(angle), -std::sin(angle), std::sin(angle), std::cos(angle);
  return axes;
}

} // namespace

FlowField::FlowField(const Points& places, double spacing)
{
  const Eigen::Matrix2Xd flat = places.topRows<2>();
  const Eigen::Matrix2d axes = PrincipalAxes(flat);
  const double narrow = std::max(NarrowestBump, NarrowOverSpacing * spacing);
  std::vector<Eigen::Vector3f> bumps;
  for (const double width : { narrow, WideOverNarrow * narrow })
  {
    const int count = (flat.colwise().norm().maxCoeff() / width + BumpReach) / BumpPitch;
    for (int along = -count; along <= count; ++along)
    {
      for (int across = -count; across <= count; ++across)
      {
        const Eigen::Vector2d centre = axes * Eigen::Vector2d(along, across) * BumpPitch * width;
        if ((flat.colwise() - centre).colwise().norm().minCoeff() < BumpReach * width)
        {
          bumps.emplace_back(centre.x(), centre.y(), width);
        }
      }
    }
  }
  this->Bumps.resize(bumps.size(), 3);
  std::copy(bumps.begin(), bumps.end(), this->Bumps.rowwise().begin());

  const auto depths = places.row(2);
  if (depths.maxCoeff() > depths.minCoeff())
  {
    this->Depths = Vector::LinSpaced(MostLayers, depths.minCoeff(), depths.maxCoeff());
  }
  this->Parameters = Vector::Zero(Constants + this->Depths.size() + this->Bumps.rows());
}

FlowField::Flow FlowField::At(const Eigen::Vector2d& place, FlowSlopes* slopes) const
{
  FlowSlopes own;
  FlowSlopes& unit = slopes ? *slopes : own;
  unit.resize(this->Parameters.size(), 3);
  const Index count = this->Bumps.rows();
  unit.topRows(unit.rows() - count).setZero();

  const auto width = this->Bumps.col(2).array();
  auto stream = unit.col(0).tail(count).array(), east = unit.col(1).tail(count).array(),
       north = unit.col(2).tail(count).array();
  north = (static_cast<float>(place.x()) - this->Bumps.col(0).array()) / width;
  east = (this->Bumps.col(1).array() - static_cast<float>(place.y())) / width;
  // The cap keeps far bumps from becoming denormal numbers, which are slow.
  stream = BumpStrength * (-0.5F * (east.square() + north.square()).min(40)).exp();
  east *= stream;
  north *= stream;
  stream *= width;

  const Eigen::VectorXf weights = this->Parameters.tail(count).cast<float>();
  const auto sum = [&](int column) { return unit.col(column).tail(count).dot(weights); };
  const double c = std::cos(this->Parameters(Heading)), s = std::sin(this->Parameters(Heading));
  unit.row(Heading) = Eigen::Vector3d(-s * place.y() - c * place.x(), -s, c).cast<float>();
  return { c * place.y() - s * place.x() + sum(0), { c + sum(1), s + sum(2) } };
}

Vector FlowField::LogSpeedSlopes(double depth) const
{
  Vector slopes = Vector::Unit(this->Parameters.size(), Speed);
  if (const Index layers = this->Depths.size(); layers > 1 && !std::isnan(depth))
  {
    const double within = std::clamp(depth, this->Depths(0), this->Depths(layers - 1));
    const double thickness = this->Depths(1) - this->Depths(0);
    slopes.segment(Constants, layers) =
      LayerContrast * (1 - (this->Depths.array() - within).abs() / thickness).max(0);
  }
  return slopes;
}

Eigen::Vector3d FlowField::VelocityAt(const Eigen::Vector3d& place) const
{
  const Eigen::Vector2d velocity = this->At(place.head<2>()).Velocity *
    std::exp(this->LogSpeedSlopes(place.z()).dot(this->Parameters));
  return { velocity.x(), velocity.y(), 0 };
}

} // namespace multiscale
