// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/Sources/Flow/FieldFit.h"

#include "Solver/Statistics/LeastSquares.h"
#include "Solver/Transport/Sources/Flow/FieldProblem.h"

#include <algorithm>
#include <cmath>

namespace multiscale
{
namespace
{

/// The rules of thumb for dispersivities, as shares of the map.
constexpr double UsualAlong = 0.02;
constexpr double UsualAcross = 0.003;
constexpr double UsualVertical = 1e-4;

/// With a larger one the "flow" is only a way to make all sites rise at once.
constexpr double MostAlong = 0.25;

/// Of the tracer that crosses the map, about this share decays.
constexpr double UsualLoss = 0.05;

/// A release mixes into a radius of about this share of the distance between wells.
constexpr double UsualRadius = 0.115;

/// More sites than this tell little more about a field of so few bumps.
constexpr std::size_t MostSites = 160;

/// Sites that crowd within a bump depart alike, so all together count for so many at most.
constexpr double MostIndependent = 60;

/// No field of bumps is truer than this, in a feed's coordinates.
const Eigen::Array3d LeastDeparture(0.2, 0.05, 0.15);

/// What the departures come to on simulated aquifers, and beyond what a field says nothing.
const Eigen::Array3d UsualDeparture(0.3, 0.15, 0.25);
const Eigen::Array2d UselessDeparture(1.6, 0.5);

/// A field that may leave everything to the departures learns nothing. So those that it is fitted
/// under shrink to this share at least, each round.
constexpr double Shrinking = 0.88;

/// A curve that is left wholly unexplained is as surprising as this chi-square.
constexpr double SurpriseOfNoFit = 50;

/// The prior deviations of a source's parameters. Zero holds one fixed.
Eigen::Array<double, FieldProblem::PerSource, 1> SourceDeviations(
  const Source& source, double spacing, double speed)
{
  const double move = source.Known == Source::Kind::Inferred ? spacing : 0;
  // A heavy tail lets a wide source be wide. No well tells the strength of a place without a
  // series.
  const bool sampled = source.Site >= 0;
  return { sampled ? std::hypot(0.3, source.LogRadius / 2) : 0.7, sampled ? 0.15 : 2, move, move,
    2 * move / speed };
}

} // namespace

FieldFit::FieldFit(
  const Observations& observed, double heading, double speed, std::vector<Source>& sources)
  : Field(observed.Places, observed.Spacing)
  , Observed(&observed)
{
  this->Field.Parameters.head<FlowField::Constants>() << heading, std::log(speed),
    std::log(UsualAlong), std::log(UsualAcross), std::log(UsualVertical),
    std::log(UsualLoss * speed), std::log(UsualRadius * observed.Spacing);
  this->Usual = this->Field.Parameters;
  for (Source& source : sources)
  {
    source.LogRadius = source.Site >= 0 ? 0 : this->Usual(FlowField::ReleaseRadius);
  }
}

Expectation FieldFit::Expect(const Source& source, int site) const
{
  const Route route(this->Field, source.Place, this->Observed->Places.col(site));
  Expectation prior;
  prior.Typical = PassageFrom(route.LogPassage(source.Widened(route.Follow(this->Field))));
  prior.Typical.Gain *= std::exp(source.LogStrength);
  prior.Deviation = this->Departure;
  prior.Price = 3;
  return prior;
}

double FieldFit::Surprise(const std::vector<CurveFit>& fits) const
{
  const Vector& parameters = this->Field.Parameters;
  double sum =
    (parameters - this->Usual).tail(parameters.size() - FlowField::AlongDispersivity).squaredNorm();
  for (const CurveFit& fit : fits)
  {
    sum += fit.HasOwnInput || !fit.Data->HasSignal
      ? 0
      : SurpriseOfNoFit * fit.Data->ShareLeft(fit.Residuals());
    for (const Feed& feed : fit.Feeds)
    {
      sum += feed.Surprise(UsualDeparture);
    }
  }
  return sum;
}

bool FieldFit::IsUseless() const
{
  return (this->Measured.head<2>() > UselessDeparture).any() ||
    this->Field.Parameters(FlowField::AlongDispersivity) > std::log(MostAlong);
}

double FieldFit::Widening(const Source& source) const
{
  const double common =
    this->Field.Parameters(FlowField::ReleaseRadius) - this->Usual(FlowField::ReleaseRadius);
  return std::exp(common + (source.LogRadius + source.LogStrength) / 2);
}

double FieldFit::Lead(const Source& source) const
{
  const Vector& parameters = this->Field.Parameters;
  const double logRadius =
    source.LogRadius + (source.Site >= 0 ? parameters(FlowField::ReleaseRadius) : 0);
  return std::exp(2 * logRadius - parameters(FlowField::AcrossDispersivity)) / 2;
}

Vector FieldFit::Refit(
  std::vector<Source>& sources, const std::vector<CurveFit>& fits, Monitor& monitor)
{
  using Problem = FieldProblem;
  const Index shared = this->Field.Parameters.size(),
              count = shared + Problem::PerSource * sources.size();
  Problem problem{ this->Field, sources, {}, Vector::Zero(count), {}, Vector::Zero(count),
    Vector::Ones(count) };
  problem.Start.head(shared) = this->Field.Parameters;
  problem.Mean.head(shared) = this->Usual;
  // Rules of thumb hold to a factor of about e, and less well for mixing in depth and for decay.
  problem.Deviation.head<FlowField::Constants>() << 1, 1, 1, 1, 2, 1.5, 0.4;
  for (Index at = shared; at < count; at += Problem::PerSource)
  {
    const Source& source = sources[(at - shared) / Problem::PerSource];
    problem.Start.segment<2>(at) << source.LogRadius, source.LogStrength;
    problem.Mean(at + Problem::LogRadius) =
      source.Site >= 0 ? 0 : this->Usual(FlowField::ReleaseRadius);
    problem.Mean(at + Problem::LogStrength) =
      source.Known == Source::Kind::Inferred ? source.LogStrength : 0;
    problem.Deviation.segment<Problem::PerSource>(at) = SourceDeviations(
      source, this->Observed->Spacing, std::exp(this->Field.Parameters(FlowField::Speed)));
  }
  for (Index parameter = 0; parameter < count; ++parameter)
  {
    if (problem.Deviation(parameter) > 0)
    {
      problem.Free.push_back(parameter);
    }
  }
  const std::size_t fed =
    std::count_if(fits.begin(), fits.end(), [](const CurveFit& fit) { return !fit.Feeds.empty(); });
  for (std::size_t site = 0, seen = 0; site < fits.size(); ++site)
  {
    if (!fits[site].Feeds.empty() && seen++ % (1 + fed / MostSites) == 0)
    {
      problem.Sites.emplace_back(
        fits[site], this->Field, sources, this->Observed->Places.col(site));
    }
  }

  const double trust = std::sqrt(std::min(MostIndependent / (problem.Sites.size() + 1e-9), 1.0));
  for (Testimony& site : problem.Sites)
  {
    site.Slopes *= trust;
    site.Offsets *= trust;
  }

  Vector free = problem.Start(problem.Free);
  const ResidualFunction function =
    [&](const Vector& at, const Eigen::Ref<Vector>& residuals, Eigen::Map<Matrix>* jacobian)
  {
    monitor.Advance(0);
    problem.Evaluate(at, residuals, jacobian);
  };
  MinimiseSquares(function, problem.Rows(), 5, 1, free);
  const Curvature reached = CurvatureAt(function, problem.Rows(), free);
  this->Precision = reached.Precision;
  const Vector variances = InverseOf(this->Precision).diagonal();
  const double learned =
    (1 - variances.array() / problem.Deviation(problem.Free).array().square()).sum();
  const double heard = problem.Rows() - free.size();
  this->MeasureDepartures(fits, std::max(1 - learned / std::max(heard, 1.0), 0.3));

  Vector all = problem.Start, earlier(sources.size());
  all(problem.Free) = free;
  this->Field.Parameters = all.head(shared);
  for (std::size_t item = 0; item < sources.size(); ++item)
  {
    const auto own = all.segment<Problem::PerSource>(shared + Problem::PerSource * item);
    sources[item].LogRadius = own(Problem::LogRadius);
    sources[item].LogStrength = own(Problem::LogStrength);
    sources[item].Place.head<2>() += own.segment<2>(Problem::East);
    if (sources[item].Known == Source::Kind::Inferred)
    {
      // A wide source here and a narrow one further upstream give the same plume.
      const Index east = std::lower_bound(problem.Free.begin(), problem.Free.end(),
                           shared + Problem::PerSource * item + Problem::East) -
        problem.Free.begin();
      constexpr double radiusOverDeviation = 1.6;
      sources[item].PlaceRadius = radiusOverDeviation *
        std::sqrt(variances.segment<2>(east).sum() + std::pow(this->Observed->Spacing, 2));
    }
    earlier(item) = own(Problem::Earlier);
  }
  return earlier;
}

/// MacKay's estimate: the squared departures over the number of them that the curves determine. The
/// field has taken up all but `freedom` of that number.
void FieldFit::MeasureDepartures(const std::vector<CurveFit>& fits, double freedom)
{
  constexpr double priorCount = 2;
  Eigen::Array3d squares = priorCount * this->Departure.square();
  Eigen::Array3d determined = Eigen::Array3d::Constant(priorCount);
  for (const CurveFit& fit : fits)
  {
    const Vector variances = fit.Covariance().diagonal();
    for (std::size_t item = 0; item < fit.Feeds.size(); ++item)
    {
      const Feed& feed = fit.Feeds[item];
      squares += (feed.Departure() * feed.Stiffness * feed.Prior.Deviation).square();
      determined +=
        freedom * (1 - variances.segment<3>(3 * item).array() * feed.Stiffness.square());
    }
  }
  this->Measured = (squares / determined).sqrt().max(LeastDeparture);
  this->Departure = this->Measured.min(Shrinking * this->Departure).max(LeastDeparture);
}

} // namespace multiscale
