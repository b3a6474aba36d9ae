// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/Sources/Curves/CurveProblem.h"

#include <algorithm>
#include <cmath>

namespace multiscale
{
namespace
{

constexpr Index SharedParameters = 2;

/// A tail's log odds and the logarithm of its time vary by so much about those it starts with.
constexpr double TailOddsDeviation = 1.5;
constexpr double TailTimeDeviation = 0.8;

/// A tail counts only as far as it was watched for so many of its times. Else the mean travel time
/// would rest on tracer that nobody saw.
constexpr double TailTimesWatched = 3;

/// Bounds are one-sided residuals of this slope: stiff against priors, yet smooth for the search.
constexpr double Stiffness = 20;

/// Keeps a wild trial step from asking for a kernel that no number can hold.
constexpr double ShortestTime = 0.02;
constexpr double LongestTime = 1e8;
constexpr double WidestKernel = 4;

int TermsOf(const Feed& feed)
{
  return feed.Way.TailShare > 0 ? TermsWithTail : TermsWithoutTail;
}

Eigen::Array2d TailCoordinates(const Passage& passage)
{
  return { std::log(passage.TailShare / (1 - passage.TailShare)), std::log(passage.TailTime) };
}

} // namespace

std::vector<Index> ParameterOffsets(const CurveFit& fit)
{
  std::vector<Index> offsets{ SharedParameters };
  for (const Feed& feed : fit.Feeds)
  {
    offsets.push_back(offsets.back() + TermsOf(feed));
  }
  return offsets;
}

Vector ParametersOf(const CurveFit& fit)
{
  const std::vector<Index> offsets = ParameterOffsets(fit);
  Vector parameters = Vector::Zero(offsets.back());
  parameters(0) = fit.Background / fit.Data->Noise;
  for (std::size_t item = 0; item < fit.Feeds.size(); ++item)
  {
    const Feed& feed = fit.Feeds[item];
    parameters.segment<3>(offsets[item]) = feed.Coordinates(feed.Way);
    if (TermsOf(feed) == TermsWithTail)
    {
      parameters.segment<2>(offsets[item] + 3) = TailCoordinates(feed.Way);
    }
  }
  return parameters;
}

Passage PassageAt(const Feed& feed, const double* parameters)
{
  constexpr double largestExponent = 12;
  const auto bounded = [&](int term)
  { return std::clamp(parameters[term], -largestExponent, largestExponent); };
  const auto time = [&](int term)
  { return std::clamp(std::exp(parameters[term]), ShortestTime, LongestTime); };
  Passage passage{ feed.Faint * std::sinh(bounded(0)), time(1),
    std::clamp(std::exp(parameters[2]), feed.Prior.LeastWidth / 2, WidestKernel) };
  if (TermsOf(feed) == TermsWithTail)
  {
    passage.TailShare = 1 / (1 + std::exp(-bounded(3)));
    passage.TailTime = time(4);
  }
  return passage;
}

CurveProblem::CurveProblem(const CurveFit& fit, const std::vector<Input>& inputs)
  : Start(fit)
  , Inputs(inputs)
  , Roots(fit.Weights.sqrt())
  , Remnant(Eigen::ArrayXd::Zero(fit.Weights.size()))
{
  for (const Feed& feed : fit.Feeds)
  {
    if (const double size = feed.Way.Gain * inputs[feed.Prior.Source].Doubt; size > 0)
    {
      // A logistic curve is close to the share that takes longer than each time.
      const auto lateness = (fit.Data->Times - feed.Way.Delay) / feed.Way.Spread();
      this->Remnant += size / (1 + (1.8 * lateness).min(30).exp());
    }
  }
}

Index CurveProblem::Rows() const
{
  // A prior for each parameter, and bounds on gain, width and tail.
  Index rows = this->Roots.size() + SharedParameters;
  for (const Feed& feed : this->Start.Feeds)
  {
    rows += TermsOf(feed) + (TermsOf(feed) == TermsWithTail ? 3 : 2);
  }
  return rows;
}

void CurveProblem::Evaluate(const Vector& parameters, Eigen::Ref<Vector> residuals,
  Eigen::Map<Matrix>* jacobian, CurveFit* result) const
{
  const Curve& curve = *this->Start.Data;
  const Index samples = curve.Size();
  Index row = samples;
  const auto penalise = [&](Index parameter, double excess, double slope)
  {
    residuals(row) = slope * excess;
    if (jacobian)
    {
      (*jacobian)(row, parameter) = slope;
    }
    ++row;
  };

  Eigen::ArrayXd fitted = curve.Noise * parameters(0) + parameters(1) * this->Remnant;
  penalise(0, parameters(0), curve.Noise / this->Start.BackgroundDeviation);
  penalise(1, parameters(1), 1);
  if (jacobian)
  {
    jacobian->col(0).head(samples) = curve.Noise * this->Roots;
    jacobian->col(1).head(samples) = this->Remnant * this->Roots;
  }
  Index at = SharedParameters;
  for (std::size_t item = 0; item < this->Start.Feeds.size(); ++item)
  {
    const Feed& feed = this->Start.Feeds[item];
    const int terms = TermsOf(feed);
    const Passage way = PassageAt(feed, &parameters(at));
    const History& history = this->Inputs[feed.Prior.Source].Given;
    const Eigen::MatrixXf columns =
      history.Deliver(way, jacobian ? terms : 1, curve.Times(0), curve.Times(samples - 1))
        .At(curve.Times);
    const Eigen::ArrayXd unit = columns.col(0).cast<double>().array() + history.Before();
    fitted += way.Gain * unit;
    if (jacobian)
    {
      jacobian->col(at).head(samples) = std::hypot(feed.Faint, way.Gain) * unit * this->Roots;
      for (int term = 1; term < terms; ++term)
      {
        const double factor = way.Gain * (term == 3 ? way.TailShare * (1 - way.TailShare) : 1);
        jacobian->col(at + term).head(samples) =
          factor * columns.col(term).cast<double>().array() * this->Roots;
      }
    }
    if (result)
    {
      result->Feeds[item].Way = way;
      result->Feeds[item].Way.Gain = std::max(way.Gain, 0.0);
      result->Feeds[item].Evidence = this->Start.EvidenceFor(result->Feeds[item].Way.Gain * unit);
    }

    const Eigen::Array3d expected = feed.Coordinates(feed.Prior.Typical);
    for (int term = 0; term < TermsWithoutTail; ++term)
    {
      penalise(at + term, parameters(at + term) - expected(term), feed.Stiffness(term));
    }
    if (terms == TermsWithTail)
    {
      const Eigen::Array2d usual = TailCoordinates(feed.Prior.Typical);
      penalise(at + 3, parameters(at + 3) - usual(0), 1 / TailOddsDeviation);
      const double end = curve.Times(samples - 1);
      const double watched = std::max(std::min(end - curve.Times(0), end - feed.Way.Delay), 1.0);
      const double longest = std::log(watched / TailTimesWatched);
      const bool tooLong = parameters(at + 4) > longest;
      penalise(at + 4, parameters(at + 4) - usual(1), 1 / TailTimeDeviation);
      penalise(at + 4, parameters(at + 4) - longest, tooLong ? Stiffness : 0);
    }
    const double gainExcess = parameters(at) -
      std::clamp(parameters(at), 0.0, std::asinh(feed.Prior.MostGain / feed.Faint));
    const double widthExcess = std::min(parameters(at + 2) - std::log(feed.Prior.LeastWidth), 0.0);
    penalise(at, gainExcess, gainExcess > 0 ? Stiffness : gainExcess < 0 ? 2 : 0);
    penalise(at + 2, widthExcess, widthExcess < 0 ? Stiffness : 0);
    at += terms;
  }
  residuals.head(samples) = (fitted - curve.Values) * this->Roots;
  if (result)
  {
    result->Background = curve.Noise * parameters(0);
    result->Fitted = std::move(fitted);
  }
}

} // namespace multiscale
