// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/Sources/Curves/CurveFit.h"

#include "Solver/Statistics/LeastSquares.h"
#include "Solver/Statistics/Quantile.h"
#include "Solver/Transport/Sources/Curves/CurveProblem.h"

#include <algorithm>
#include <cmath>

namespace multiscale
{
namespace
{

/// Of the Student distributions of departures and of residuals.
constexpr double DegreesOfFreedom = 4;

/// A curve tells few inputs apart by itself, but it may hold many that a field expects.
constexpr std::size_t MostFound = 8;
constexpr std::size_t MostFeeds = 24;

/// A feed is faint below this share of the curve, or below this many standard errors.
constexpr double FaintShare = 0.14;
constexpr double FaintErrors = 1.5;

/// A step that gains less chi-square than this changes nothing that matters.
constexpr double Tolerance = 0.3;

/// The weighted sum of squares about the mean.
double Energy(const Eigen::ArrayXd& values, const Eigen::ArrayXd& weights)
{
  return (weights * (values - (weights * values).sum() / weights.sum()).square()).sum();
}

/// How many successive values count as one: the sum of their autocorrelations while positive.
double Persistence(const Eigen::ArrayXd& values)
{
  const Index count = values.size();
  const double square = values.square().sum() + 1e-300;
  double sum = 1;
  for (Index lag = 1, stride = 1; lag < count / 3; lag += stride, stride = 1 + lag / 8)
  {
    const double correlation = (values.head(count - lag) * values.tail(count - lag)).sum() / square;
    if (correlation <= 0)
    {
      break;
    }
    sum += 2 * stride * correlation;
  }
  return sum;
}

double FaintGain(double energy, double norm)
{
  // Where the samples miss the cloud, all gains would be faint.
  return std::min(
    (FaintShare * std::sqrt(energy) + FaintErrors) / std::sqrt(norm + 1e-300), Feed().Faint);
}

/// The best shape for one candidate, with what it would earn as its Evidence.
Feed BestFeed(ShapeScan& scan, const Input& input, const Expectation& prior, double energy)
{
  Feed best{ prior, {} };
  for (const ShapeScan::Match& match : scan.Matches(input))
  {
    const double gain = std::min(match.Product / match.Norm, prior.MostGain);
    const double earned = match.Benefit(gain);
    if (gain > 0 && earned > best.Evidence)
    {
      Feed feed{ prior, match.Shape, FaintGain(energy, match.Norm) };
      feed.Way.Gain = gain;
      feed.Evidence = earned - feed.Surprise(prior.Deviation);
      best = feed.Evidence > best.Evidence ? feed : best;
    }
  }
  return best;
}

/// A kernel this wide may be a sharp front with a heavy tail, as at a well that pumps several
/// layers.
constexpr double WideKernel = 0.5;

void AddTail(Feed& feed, bool heavy)
{
  // The tails of rivers and aquifers hold about a sixth of the tracer, for about two spreads.
  Passage& way = feed.Way;
  way.TailShare = heavy ? 0.6 : 0.15;
  way.TailTime = heavy ? way.Delay * 2 / 3 : 2 * way.Delay * way.Width + 0.3;
  if (heavy)
  {
    way.Delay /= 2;
    way.Width = WideKernel / 2;
  }
  feed.Prior.Typical.TailShare = way.TailShare;
  feed.Prior.Typical.TailTime = way.TailTime;
}

} // namespace

Eigen::Array3d Feed::Coordinates(const Passage& passage) const
{
  return { std::asinh(passage.Gain / this->Faint), std::log(passage.Delay),
    std::log(passage.Width) };
}

Eigen::Array3d Feed::Departure() const
{
  return this->Coordinates(this->Way) - this->Coordinates(this->Prior.Typical);
}

double Feed::Surprise(const Eigen::Array3d& deviation) const
{
  return (DegreesOfFreedom + 3) *
    std::log1p((this->Departure() / deviation).square().sum() / DegreesOfFreedom);
}

CurveFit::CurveFit(const Curve& curve, bool hasOwnInput)
  : Data(&curve)
  , HasOwnInput(hasOwnInput)
{
  this->Forget();
}

void CurveFit::Forget()
{
  this->Feeds.clear();
  this->Background = Median(this->Data->Values);
  this->Fitted.setConstant(this->Data->Size(), this->Background);
  this->Reweigh();
}

double CurveFit::EvidenceFor(const Eigen::ArrayXd& part) const
{
  // A steady plume shows in the level alone, as far as the background is known.
  const double weight = this->Weights.sum(), level = (this->Weights * part).sum() / weight;
  return Energy(part, this->Weights) +
    level * level / (std::pow(this->BackgroundDeviation, 2) + 1 / weight);
}

const Feed* CurveFit::Find(int source) const
{
  const auto found = std::find_if(this->Feeds.begin(), this->Feeds.end(),
    [&](const Feed& feed) { return feed.Prior.Source == source; });
  return found == this->Feeds.end() ? nullptr : &*found;
}

void CurveFit::Reweigh()
{
  const Curve& curve = *this->Data;
  const Eigen::ArrayXd residuals = this->Residuals();
  // Weights that fall with a site's own input would make its inflow seem weaker than it is.
  this->Weights =
    this->HasOwnInput ? Eigen::ArrayXd::Constant(curve.Size(), curve.Trust.mean()) : curve.Trust;
  if (this->HasOwnInput || !this->Feeds.empty())
  {
    const Eigen::ArrayXd squares = Smoothed(this->Weights * residuals.square());
    const double usual =
      Quantile(squares, this->HasOwnInput ? 0.5 : 1 - this->OutlierShare) + 1e-300;
    this->Weights /= 1 + squares / (DegreesOfFreedom * usual);
  }
  const Eigen::ArrayXd scores = this->Weights.sqrt() * residuals;
  const double freedom =
    std::max<double>(curve.Size() - 1 - 2.0 * this->Feeds.size(), curve.Size() / 4.0);
  const double energy = Energy(curve.Values, this->Weights);
  double variance = scores.square().sum() / freedom * Persistence(scores);
  if (curve.HasSignal && !this->HasOwnInput)
  {
    variance = std::min(variance, std::max(energy / (this->LeastEvidence + 1e-300), 1.0));
  }
  // Samples that all agree still have the noise that Trust was made of.
  this->Weights /=
    std::max({ variance, energy / this->MostEvidence, curve.HasSignal ? 1e-12 : 0.5 });
}

void CurveFit::Extend(const std::vector<Input>& inputs, const std::vector<Expectation>& candidates)
{
  const Curve& curve = *this->Data;
  const double energy = Energy(curve.Values, this->Weights);
  while (this->Feeds.size() < MostFound)
  {
    ShapeScan scan(curve.Times, this->Weights, this->Residuals());
    Feed best;
    for (const Expectation& candidate : candidates)
    {
      if (!this->Find(candidate.Source) && scan.Total > std::max(candidate.Price, best.Evidence))
      {
        const Feed feed = BestFeed(scan, inputs[candidate.Source], candidate, energy);
        best = feed.Evidence > best.Evidence ? feed : best;
      }
    }
    // The other feeds may have taken up part of this one, so it earns more once they give way.
    constexpr double worthTrying = 3;
    if (best.Evidence < worthTrying)
    {
      return;
    }
    CurveFit extended = *this;
    extended.Feeds.push_back(best);
    const bool sure = best.Evidence > best.Prior.Price;
    extended.Refine(inputs, sure ? 2 : 4);
    if (!sure && extended.Objective() + best.Prior.Price > this->Objective())
    {
      return;
    }
    *this = std::move(extended);
  }
}

void CurveFit::Expect(const std::vector<Input>& inputs, const std::vector<Expectation>& candidates)
{
  const Curve& curve = *this->Data;
  const double energy = this->EvidenceFor(this->Fitted - this->Background);
  std::vector<std::pair<double, Feed>> ranked;
  for (const Expectation& candidate : candidates)
  {
    const Feed* old = this->Find(candidate.Source);
    constexpr double negligibleGain = 5e-4;
    if (!old && candidate.Typical.Gain < negligibleGain)
    {
      continue;
    }
    Feed feed = old ? *old : Feed{ candidate, candidate.Typical };
    const Passage tail = feed.Prior.Typical;
    feed.Prior = candidate;
    feed.Prior.Typical.TailShare = tail.TailShare;
    feed.Prior.Typical.TailTime = tail.TailTime;
    Passage unit = feed.Way;
    unit.Gain = 1;
    const double norm =
      this->EvidenceFor(inputs[candidate.Source].Given.Arriving(unit, curve.Times));
    feed.Faint = FaintGain(energy, norm);
    const double size = std::max(feed.Way.Gain, candidate.Typical.Gain) / feed.Faint;
    constexpr double leastSize = 0.25;
    if (size > leastSize)
    {
      feed.Way.Gain = old ? feed.Way.Gain : std::min(feed.Way.Gain, feed.Faint);
      ranked.emplace_back(size, feed);
    }
  }
  std::stable_sort(
    ranked.begin(), ranked.end(), [](const auto& a, const auto& b) { return a.first > b.first; });
  this->Feeds.resize(std::min(ranked.size(), MostFeeds));
  for (std::size_t item = 0; item < this->Feeds.size(); ++item)
  {
    this->Feeds[item] = ranked[item].second;
  }
}

double CurveFit::Objective() const
{
  double sum = (this->Weights * this->Residuals().square()).sum();
  for (const Feed& feed : this->Feeds)
  {
    sum += feed.Surprise(feed.Prior.Deviation);
  }
  return sum;
}

void CurveFit::Restart(const std::vector<Input>& inputs, const std::vector<Expectation>& candidates)
{
  this->Forget();
  CurveFit scanned = *this;
  scanned.Extend(inputs, candidates);
  for (CurveFit* fit : { this, &scanned })
  {
    fit->Expect(inputs, candidates);
    fit->Refine(inputs, 4);
  }
  if (scanned.Objective() < this->Objective())
  {
    *this = std::move(scanned);
  }
}

void CurveFit::Revise(const std::vector<Input>& inputs, const std::vector<Expectation>& candidates)
{
  for (std::size_t item = 0; item < this->Feeds.size() && this->Feeds.size() > 1; ++item)
  {
    CurveFit other = *this;
    other.Feeds.erase(other.Feeds.begin() + item);
    other.Refine(inputs, 0);
    other.Extend(inputs, candidates);
    other.Refine(inputs, 4);
    if (other.Objective() < this->Objective())
    {
      *this = std::move(other);
    }
  }
}

void CurveFit::Refine(const std::vector<Input>& inputs, int iterations)
{
  for (Feed& feed : this->Feeds)
  {
    const double square = (feed.Departure() / feed.Prior.Deviation).square().sum();
    feed.Stiffness =
      std::sqrt((DegreesOfFreedom + 2) / (DegreesOfFreedom + square)) / feed.Prior.Deviation;
  }
  const CurveFit start = *this;
  const CurveProblem problem(start, inputs);
  Vector parameters = ParametersOf(start);
  MinimiseSquares([&](const Vector& at, const Eigen::Ref<Vector>& residuals,
                    Eigen::Map<Matrix>* jacobian) { problem.Evaluate(at, residuals, jacobian); },
    problem.Rows(), iterations, Tolerance, parameters);

  Curvature reached = CurvatureAt(
    [&](const Vector& at, const Eigen::Ref<Vector>& residuals, Eigen::Map<Matrix>* jacobian)
    { problem.Evaluate(at, residuals, jacobian, this); },
    problem.Rows(), parameters);
  this->Cost = reached.Cost;
  this->Precision = std::move(reached.Precision);
}

void CurveFit::OfferTails(const std::vector<Input>& inputs)
{
  // A tail changes a curve by a few percent, which only a strong feed shows.
  constexpr double leastEvidence = 30;
  constexpr double price = 3;
  const CurveFit plain = *this;
  double least = this->Cost;
  for (const bool heavy : { false, true })
  {
    CurveFit tailed = plain;
    int added = 0;
    for (Feed& feed : tailed.Feeds)
    {
      if (feed.Evidence > leastEvidence && feed.Way.TailShare == 0 &&
        (!heavy || feed.Way.Width > WideKernel))
      {
        AddTail(feed, heavy);
        ++added;
      }
    }
    if (added > 0)
    {
      tailed.Refine(inputs, 8);
      if (tailed.Cost + price * added < least)
      {
        least = tailed.Cost + price * added;
        *this = std::move(tailed);
      }
    }
  }
}

Matrix CurveFit::Covariance() const
{
  const std::vector<Index> offsets = ParameterOffsets(*this);
  std::vector<Index> chosen;
  for (std::size_t coordinate = 0; coordinate < 3 * this->Feeds.size(); ++coordinate)
  {
    chosen.push_back(offsets[coordinate / 3] + coordinate % 3);
  }
  return InverseOf(this->Precision)(chosen, chosen);
}

std::vector<std::vector<Passage>> CurveFit::Draw(Index count, int seed, Index stream) const
{
  const Matrix draws =
    DrawGaussian(this->Precision, count, seed, stream).colwise() + ParametersOf(*this);
  const std::vector<Index> offsets = ParameterOffsets(*this);
  std::vector<std::vector<Passage>> passages(this->Feeds.size());
  for (std::size_t item = 0; item < passages.size(); ++item)
  {
    for (Index draw = 0; draw < count; ++draw)
    {
      passages[item].push_back(PassageAt(this->Feeds[item], &draws(offsets[item], draw)));
      passages[item].back().Gain = std::max(passages[item].back().Gain, 0.0);
    }
  }
  return passages;
}

} // namespace multiscale
