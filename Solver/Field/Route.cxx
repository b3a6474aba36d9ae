// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Field/Route.h"

#include <ceres/jet.h>

#include <algorithm>
#include <cmath>

namespace multiscale
{
namespace
{

/// The terms of a course. All but the first two are logarithms; means are along the way.
enum Term
{
  Length, ///< Along the flow. Negative upstream.
  Offset, ///< Across it, in the stream function.
  MeanSlowness,
  Unevenness, ///< The mean square of the slowness over its squared mean.
  MeanSquareSpeed,
  StartSquareSpeed,
  Along,
  Across,
  Vertical,
  Decay,
  ReleaseRadius
};
static_assert(ReleaseRadius == Route::Radius);

/// Water never quite stands still: diffusion carries tracer on. A share of the mean speed.
constexpr double LeastSpeed = 0.1;

constexpr double MostParts = 12;

/// The way strays from the straight line by at most this share of its length.
constexpr double SharpestBend = 0.25;

Eigen::Vector2d LeftOf(const Eigen::Vector2d& direction)
{
  return { -direction.y(), direction.x() };
}

/// The plume of a point source in a uniform flow, on axes along and across the streamlines. A
/// source of some width is a point source further upstream.
template <typename T>
std::array<T, 3> Plume(const std::array<T, Route::Terms>& course, double depthOffset)
{
  using std::exp, std::log, std::sqrt;
  const T along = exp(course[Along]);
  const T distance = sqrt(course[Length] * course[Length] + along * along / 4.0);
  const T ahead = (distance + course[Length]) / 2.0;
  const T lead = exp(2.0 * course[ReleaseRadius] + course[StartSquareSpeed] -
                   course[MeanSquareSpeed] - course[Across]) /
    2.0;
  const T aside = along *
    (course[Offset] * course[Offset] * exp(-course[MeanSquareSpeed] - course[Across]) +
      depthOffset * depthOffset * exp(-course[Vertical]));
  const T slant = sqrt((ahead + lead) * (ahead + lead) + aside);
  const T detour = aside / (slant + ahead + lead);
  const T logDelay = log(distance + detour) + course[MeanSlowness];
  return { log(lead / slant) / 2.0 - (detour / 2.0 + ahead - course[Length]) / along -
      exp(course[Decay] + logDelay),
    logDelay, (log(2.0 * along / (distance + detour + along)) + course[Unevenness]) / 2.0 };
}

} // namespace

Route::Route(const FlowField& field, const Eigen::Vector3d& from, const Eigen::Vector3d& to)
  : From(from)
  , To(to)
{
  const Eigen::Vector2d start = from.head<2>(), line = to.head<2>() - start;
  const double length = line.norm() + 1e-12;
  const Index parts = std::min(2 + length / field.Bumps.col(2).minCoeff(), MostParts);
  const double first = field.At(start).Stream, last = field.At(start + line).Stream;
  this->Bends.resize(parts);
  for (Index part = 0; part < parts; ++part)
  {
    // A Newton step to where the stream function has changed in proportion. It is damped where the
    // flow is slow or crosses the line.
    const double share = (part + 0.5) / parts;
    const FlowField::Flow flow = field.At(start + share * line);
    const double slope = flow.Velocity.dot(line) / length;
    const double damping = 0.6 + flow.Velocity.squaredNorm();
    const double bend = (first + share * (last - first) - flow.Stream) * slope / damping / length;
    this->Bends(part) = std::clamp(bend, -SharpestBend, SharpestBend);
  }
}

Route::Course Route::Follow(
  const FlowField& field, CourseSlopes* slopes, const Eigen::Vector2d& shift) const
{
  const Eigen::Vector2d start = this->From.head<2>() + shift, line = this->To.head<2>() - start;
  const Index parts = this->Bends.size();
  const auto bendAt = [&](Index part)
  {
    return part < 0 ? -this->Bends(0) : part == parts ? -this->Bends(parts - 1) : this->Bends(part);
  };

  // The sums of length, slowness, its square and the squared speed, with their slopes.
  Eigen::Vector4d sums = Eigen::Vector4d::Zero();
  Eigen::Matrix<float, Eigen::Dynamic, 4> sumSlopes;
  sumSlopes.setZero(slopes ? field.Parameters.size() : 0, 4);
  FlowField::FlowSlopes unit;
  for (Index part = 0; part < parts; ++part)
  {
    const Eigen::Vector2d place = start + (part + 0.5) / parts * line + bendAt(part) * LeftOf(line);
    const Eigen::Vector2d stride =
      line / parts + (bendAt(part + 1) - bendAt(part - 1)) / 2 * LeftOf(line);
    const Eigen::Vector2d velocity = field.At(place, &unit).Velocity;
    const double square = velocity.squaredNorm() + LeastSpeed * LeastSpeed;
    const double slowness = 1 / std::sqrt(square), advance = slowness * velocity.dot(stride);
    sums += Eigen::Vector4d(advance, slowness / parts, 1 / (square * parts), square / parts);
    if (slopes)
    {
      Eigen::Matrix<double, 2, 4> byVelocity;
      byVelocity << slowness * stride - advance / square * velocity,
        -slowness / (square * parts) * velocity, -2 / (square * square * parts) * velocity,
        2.0 / parts * velocity;
      sumSlopes += unit.rightCols<2>().lazyProduct(byVelocity.cast<float>());
    }
  }
  FlowField::FlowSlopes atEnd;
  const FlowField::Flow first = field.At(start, &unit), last = field.At(start + line, &atEnd);
  const double startSquare = first.Velocity.squaredNorm() + LeastSpeed * LeastSpeed;
  const Vector logSpeed = field.LogSpeedSlopes(this->To.z());

  constexpr int copied = Terms - Along;
  static_assert(FlowField::Constants - FlowField::AlongDispersivity == copied);
  Course course;
  course << sums(0), last.Stream - first.Stream, std::log(sums(1)) - logSpeed.dot(field.Parameters),
    std::log(sums(2) / (sums(1) * sums(1))), std::log(sums(3)), std::log(startSquare),
    field.Parameters.segment<copied>(FlowField::AlongDispersivity);
  if (slopes)
  {
    const auto relative = [&](int sum) { return sumSlopes.col(sum).cast<double>() / sums(sum); };
    slopes->setZero(Terms, field.Parameters.size());
    slopes->row(Length) = sumSlopes.col(0).cast<double>();
    slopes->row(Offset) = (atEnd.col(0) - unit.col(0)).cast<double>();
    slopes->row(MeanSlowness) = relative(1) - logSpeed;
    slopes->row(Unevenness) = relative(2) - 2 * relative(1);
    slopes->row(MeanSquareSpeed) = relative(3);
    slopes->row(StartSquareSpeed) =
      unit.rightCols<2>().cast<double>().lazyProduct(2 / startSquare * first.Velocity);
    slopes->block<copied, copied>(Along, FlowField::AlongDispersivity).setIdentity();
  }
  return course;
}

Eigen::Array3d Route::LogPassage(
  const Course& course, Eigen::Matrix<double, 3, Terms>* slopes) const
{
  const double depthOffset = std::isnan(this->From.z()) ? 0 : this->To.z() - this->From.z();
  if (!slopes)
  {
    std::array<double, Terms> terms;
    std::copy(course.begin(), course.end(), terms.begin());
    return Eigen::Array3d(Plume(terms, depthOffset).data());
  }
  std::array<ceres::Jet<double, Terms>, Terms> terms;
  for (int term = 0; term < Terms; ++term)
  {
    terms[term] = { course(term), term };
  }
  const auto [gain, delay, width] = Plume(terms, depthOffset);
  *slopes << gain.v.transpose(), delay.v.transpose(), width.v.transpose();
  return { gain.a, delay.a, width.a };
}

Passage Route::PassageIn(const FlowField& field) const
{
  return PassageFrom(this->LogPassage(this->Follow(field)));
}

Passage PassageFrom(const Eigen::Array3d& logarithms)
{
  return { std::exp(logarithms(0)), std::exp(logarithms(1)), std::exp(logarithms(2)) };
}

} // namespace multiscale
