// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Answers/SiteForecast.h"

#include "Solver/Answers/Estimate.h"
#include "Solver/Core/Random.h"

#include <algorithm>

namespace multiscale
{
namespace
{

using Array = Eigen::ArrayXd;

/// Today's state weighs each sample this much against the next, which halves the noise of one.
constexpr double EarlierWeight = 0.6;

/// A rise of less than so many misfits goes unnoticed in a curve.
constexpr double Noticed = 3;

/// The relative error of the model at a site that has seen next to nothing yet.
constexpr double UntestedError = 0.2;

/// The random streams of the sources have their numbers as seeds.
constexpr int SiteSeed = -1;

} // namespace

SiteForecast::SiteForecast(
  const SourceModel& model, const Futures& futures, const MatchedRecord& record, int site)
  : Fitted(model)
  , Sources(futures)
  , Site(site)
  , Background(model.Floor + model.Unit * model.Background(site))
  , Least(record.LeastPossible)
{
  this->Connect();
  const Array steps = (record.Times[site] - model.Start) / model.Step;
  const Index count = steps.size();
  const Array rise = this->Rise(0, steps);
  const Array errors = record.Values[site] - this->Background - rise;
  const Array weights = (std::log(EarlierWeight) * Array::LinSpaced(count, count - 1, 0)).exp();
  this->Today = steps(count - 1);
  this->Lately = std::max(this->Today - (weights * steps).sum() / weights.sum(), 1.0);
  this->Offset = (weights * errors).sum() / weights.sum();

  // Errors have a part that grows with the value. The low samples show the rest.
  if (const double squares = errors.square().sum(); squares > 0)
  {
    this->RelativeError =
      1 / std::sqrt(rise.square().sum() / squares + std::pow(UntestedError, -2));
  }
  const Array low = (rise <= rise.mean()).cast<double>();
  const Array excess = errors.square() - (this->RelativeError * rise).square();
  this->LeastError = std::sqrt(std::fmax((low * excess).sum() / low.sum(), 0));
}

void SiteForecast::Connect()
{
  const SourceModel& model = this->Fitted;
  const int own = model.SourceAt(this->Site);
  const bool fed = own < 0 || model.Sources[own].Known != Source::Kind::Named;
  const Array steps = Array::LinSpaced(model.Steps, 0, model.Steps - 1);
  double gains = 0, delays = 0;
  for (int item = 0; item < static_cast<int>(model.Sources.size()); ++item)
  {
    const Source& source = model.Sources[item];
    if (const Arrival* arrival = model.Find(item, this->Site))
    {
      this->Inflows.push_back(*arrival);
      gains += arrival->Way.Gain;
      delays += arrival->Way.Gain * arrival->Way.Mean();
    }
    else if (item == own)
    {
      constexpr double instant = 1e-6;
      this->Inflows.push_back({ { { 1, instant }, {} }, item });
    }
    else if (fed && !model.Field.IsEmpty())
    {
      // Tracer that is still on its way has no arrival. The field counts unless the site refutes
      // it.
      const Connection guess = model.Through(source.Place, this->Site, true, &source);
      const double hitherto = this->Sources[0][item].Arriving(guess.Way, steps).maxCoeff();
      if (model.Unit * hitherto < Noticed * model.Misfit(this->Site))
      {
        this->Inflows.push_back({ guess, item });
      }
    }
  }
  this->Memory = gains > 0 ? std::max(delays / gains, 1.0) : model.Steps;
}

Array SiteForecast::Rise(Index draw, const Array& steps) const
{
  Array rise = Array::Zero(steps.size());
  for (const Arrival& inflow : this->Inflows)
  {
    const bool drawn = draw > 0 && inflow.Ratios.cols() > 0;
    const Passage way = drawn ? InReplicate(inflow, draw - 1) : inflow.Way;
    rise += this->Sources[draw][inflow.Source].Arriving(way, steps).array();
  }
  return this->Fitted.Unit * rise;
}

Array SiteForecast::Scatter(const Array& rise) const
{
  return ((this->RelativeError * rise).square() + std::pow(this->LeastError, 2)).sqrt();
}

Array SiteForecast::Curve(Index draw, const Array& steps) const
{
  RandomEngine random = RandomStream(SiteSeed, draw * this->Fitted.Places.cols() + this->Site);
  std::normal_distribution<double> normal;
  const double present = draw > 0 ? normal(random) : 0, future = draw > 0 ? normal(random) : 0;
  const auto past = [&](const Array& when) -> Array
  {
    const Array rise = this->Rise(0, when);
    return rise + this->Offset * ((when - this->Today) / this->Lately).exp() +
      present * this->Scatter(rise);
  };
  const Index before = (steps <= this->Today).count(), after = steps.size() - before;
  Array curve(steps.size());
  if (before > 0)
  {
    curve.head(before) = past(steps.head(before));
  }
  if (after > 0)
  {
    // What the model misses today fades as the water is replaced, and as the plume itself does.
    const Array today = Array::Constant(1, this->Today);
    const Array rise = this->Rise(draw, steps.tail(after));
    const double now = this->Rise(draw, today)(0);
    const double noise =
      this->LeastError + std::numeric_limits<float>::epsilon() * this->Fitted.Unit;
    const Array kept = ((this->Today - steps.tail(after)) / this->Memory).exp() *
      ((rise.abs() + noise) / (std::abs(now) + noise)).min(1);
    curve.tail(after) = rise + kept * (past(today)(0) - now) +
      (1 - kept.square()).max(0).sqrt() * future * this->Scatter(rise);
  }
  return this->Possible(this->Background + curve);
}

} // namespace multiscale
