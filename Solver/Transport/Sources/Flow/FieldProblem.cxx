// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/Sources/Flow/FieldProblem.h"

#include "Solver/Parallel/Parallel.h"

#include <Eigen/Eigenvalues>

#include <cmath>

namespace multiscale
{
namespace
{

/// A direction counts if the curve removes this share of its prior variance.
constexpr double LeastInformation = 0.03;

/// What is left of a delay when `steps` are added, smoothly kept positive.
double Lengthened(double delay, double steps)
{
  constexpr double softness = 0.1;
  const double sum = delay + steps;
  return steps == 0 ? delay : (sum + std::hypot(sum, softness * steps)) / 2;
}

} // namespace

Passage Prolonged(Passage passage, double steps)
{
  const double delay = Lengthened(passage.Delay, steps);
  passage.Width *= std::sqrt(passage.Delay / delay);
  passage.Delay = delay;
  return passage;
}

Testimony::Testimony(const CurveFit& fit, const FlowField& field,
  const std::vector<Source>& sources, const Eigen::Vector3d& place)
  : Fit(&fit)
{
  const Index count = 3 * fit.Feeds.size();
  Vector scale(count), expected(count), departure(count);
  for (Index at = 0; at < count; at += 3)
  {
    const Feed& feed = fit.Feeds[at / 3];
    this->Routes.emplace_back(field, sources[feed.Prior.Source].Place, place);
    scale.segment<3>(at) = feed.Stiffness;
    expected.segment<3>(at) = feed.Coordinates(feed.Prior.Typical);
    departure.segment<3>(at) = feed.Departure();
  }
  const Eigen::SelfAdjointEigenSolver<Matrix> left(
    scale.asDiagonal() * fit.Covariance() * scale.asDiagonal());
  const Index rows = (left.eigenvalues().array() < 1 - LeastInformation).count();
  const Vector roots = (1 - left.eigenvalues().head(rows).array()).sqrt();
  const Matrix directions = left.eigenvectors().leftCols(rows).transpose() * scale.asDiagonal();
  this->Slopes = roots.asDiagonal() * directions;
  this->Offsets = -(this->Slopes * expected) - (directions * departure).cwiseQuotient(roots);
}

Index FieldProblem::Rows() const
{
  Index rows = this->Free.size();
  for (const Testimony& site : this->Sites)
  {
    rows += site.Offsets.size();
  }
  return rows;
}

void FieldProblem::Evaluate(
  const Vector& parameters, Eigen::Ref<Vector> residuals, Eigen::Map<Matrix>* jacobian) const
{
  Vector all = this->Start;
  all(this->Free) = parameters;
  FlowField field = this->Field;
  const Index shared = field.Parameters.size();
  field.Parameters = all.head(shared);

  const auto coordinatesOf = [&](const Feed& feed, const Route& route, Eigen::Ref<RowMatrix> slopes)
  {
    const Index at = shared + PerSource * feed.Prior.Source;
    const Source& source = this->Sources[feed.Prior.Source];
    const auto widened = [&](Route::Course course)
    {
      course = source.Widened(course);
      course(Route::Radius) += all(at + LogRadius) - source.LogRadius;
      return course;
    };
    const Eigen::Vector2d shift = all.segment<2>(at + East);
    Route::CourseSlopes byField;
    Eigen::Matrix<double, 3, Route::Terms> byCourse;
    const Route::Course course = widened(route.Follow(field, jacobian ? &byField : nullptr, shift));
    Passage passage = PassageFrom(route.LogPassage(course, jacobian ? &byCourse : nullptr));
    passage.Gain *= std::exp(all(at + LogStrength));
    const Passage seen = Prolonged(passage, -all(at + Earlier));
    if (jacobian)
    {
      // First by the logarithms of the passage, then by the coordinates of what the site saw.
      byField.row(Route::Radius) *= source.Site >= 0;
      slopes.leftCols(shared) = byCourse.lazyProduct(byField);
      slopes.col(at + LogRadius) = byCourse.col(Route::Radius);
      slopes(0, at + LogStrength) = 1;
      if (source.Known == Source::Kind::Inferred)
      {
        constexpr double nudge = 1e-3;
        for (int axis = 0; axis < 2; ++axis)
        {
          const Route::Course moved =
            route.Follow(field, nullptr, shift + nudge * Eigen::Vector2d::Unit(axis));
          slopes.col(at + East + axis) = byCourse * (widened(moved) - course) / nudge;
        }
        const double stretch =
          std::log(Lengthened(passage.Delay * (1 + nudge), -all(at + Earlier)) / seen.Delay) /
          nudge;
        slopes.row(2) += (1 - stretch) / 2 * slopes.row(1);
        slopes.row(1) *= stretch;
        slopes.col(at + Earlier) = Eigen::Vector3d(0, -1, 0.5) * stretch / passage.Delay;
      }
      slopes.row(0) *= passage.Gain / std::hypot(passage.Gain, feed.Faint);
    }
    return feed.Coordinates(seen);
  };

  std::vector<Index> rows{ static_cast<Index>(this->Free.size()) };
  for (const Testimony& site : this->Sites)
  {
    rows.push_back(rows.back() + site.Offsets.size());
  }
  ParallelFor(this->Sites.size(),
    [&](Index item)
    {
      const Testimony& site = this->Sites[item];
      Vector coordinates(site.Slopes.cols());
      RowMatrix slopes = RowMatrix::Zero(coordinates.size(), jacobian ? all.size() : 0);
      for (Index at = 0; at < coordinates.size(); at += 3)
      {
        coordinates.segment<3>(at) =
          coordinatesOf(site.Fit->Feeds[at / 3], site.Routes[at / 3], slopes.middleRows(at, 3));
      }
      residuals.segment(rows[item], site.Offsets.size()) = site.Slopes * coordinates + site.Offsets;
      if (jacobian)
      {
        jacobian->middleRows(rows[item], site.Offsets.size()) =
          site.Slopes * Matrix(slopes(Eigen::all, this->Free));
      }
    });
  residuals.head(rows[0]) =
    (parameters - this->Mean(this->Free)).cwiseQuotient(this->Deviation(this->Free));
  if (jacobian)
  {
    jacobian->diagonal() = this->Deviation(this->Free).cwiseInverse();
  }
}

} // namespace multiscale
