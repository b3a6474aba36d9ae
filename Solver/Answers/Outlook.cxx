// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Answers/Outlook.h"

#include "Solver/Answers/MatchedRecord.h"
#include "Solver/Answers/Requirements.h"
#include "Solver/Answers/SiteForecast.h"
#include "Solver/Answers/SourceFuture.h"
#include "Solver/Core/Error.h"
#include "Solver/Parallel/Parallel.h"
#include "Solver/Prepare/Limits.h"
#include "Solver/Report/Bands.h"

#include <algorithm>
#include <atomic>

namespace multiscale
{
namespace
{

using Array = Eigen::ArrayXd;

constexpr double Never = std::numeric_limits<double>::infinity();

/// A record is another than the fitted one if its errors exceed both this share of the signal and
/// so many times those of the fit.
constexpr double MismatchShare = 0.25;
constexpr double MismatchOverMisfit = 2;

void Check(const OutlookOptions& options, double end, double step)
{
  if (!(options.BandLevel >= 0 && options.BandLevel < 1))
  {
    throw Error("BandLevel is ", options.BandLevel,
      ". It must be at least 0 and less than 1, such as 0.9 for bands of 90%.");
  }
  if (!std::isfinite(options.Limit))
  {
    throw Error("Limit is ", options.Limit, ". It must be a value of the signal, or 0 for none.");
  }
  if (options.Future == Scenario::Stop && options.StopTime != 0 &&
    !(options.StopTime >= end - step))
  {
    throw Error("StopTime is ", options.StopTime, ", but the record shows what the sources did ",
      "until ", end, ". Choose that time or a later one, or 0 for the end of the record.");
  }
}

/// Samples after the fitted span may depart from the model, so they count only if there is no
/// other.
void RequireMatch(const SourceModel& model, const MatchedRecord& record)
{
  // The squares of error, signal and misfit (the rows) within that span and outside it.
  Eigen::Array<double, 3, 2> sums = Eigen::Array<double, 3, 2>::Zero();
  for (int site = 0; site < model.Places.cols(); ++site)
  {
    const Array& times = record.Times[site];
    if (times.size() == 0 || std::isnan(model.Background(site)))
    {
      continue;
    }
    const Array fitted = model.CurveAt(site, times).col(0);
    for (Index sample = 0; sample < times.size(); ++sample)
    {
      const double step = (times(sample) - model.Start) / model.Step;
      const Eigen::Array3d sizes(record.Values[site](sample) - fitted(sample),
        fitted(sample) - model.Floor, model.Misfit(site));
      sums.col(step > -1 && step < model.Steps ? 0 : 1) += sizes.square();
    }
  }
  const Eigen::Array3d sizes = sums.col(sums.col(0).sum() > 0 ? 0 : 1).sqrt();
  if (sizes(0) > std::max(MismatchShare * sizes(1), MismatchOverMisfit * sizes(2)))
  {
    throw Error("The record does not match the model: it differs from the fitted curves by ",
      std::round(100 * sizes(0) / sizes(1)), "% of their size. Choose the record and the Signal ",
      "that were fitted, in the same units, or fit this record.");
  }
}

/// When a curve first exceeds a limit, and when it last falls below it. The latter is the first
/// time for a curve that stays below.
Eigen::Array2d Crossings(const Array& curve, const Vector& times, double limit)
{
  Eigen::Array2d crossings(Never, times(0));
  const auto between = [&](Index row)
  {
    const double share = (limit - curve(row - 1)) / (curve(row) - curve(row - 1));
    return times(row - 1) + share * (times(row) - times(row - 1));
  };
  for (Index row = 0; row < curve.size(); ++row)
  {
    if (curve(row) > limit)
    {
      crossings(0) = crossings(0) < Never ? crossings(0) : row > 0 ? between(row) : times(0);
      crossings(1) = Never;
    }
    else if (crossings(1) == Never)
    {
      crossings(1) = between(row);
    }
  }
  return crossings;
}

/// Fills a site's column and numbers.
void Follow(const SiteForecast& forecast, const Array& steps, Index today, Index replicates,
  const OutlookOptions& options, int site, Outlook& outlook)
{
  const Array curve = forecast.Curve(0, steps);
  Response& values = outlook.Values;
  values.Curves.col(site) = curve;
  SiteOutlook& numbers = outlook.Sites[site];
  const auto peak = [&](const Array& some) { return some.tail(some.size() - today).maxCoeff(); };
  numbers.Peak = peak(curve);
  numbers.Change = numbers.Peak + peak(-curve);
  Eigen::Array2d lower = Eigen::Array2d::Constant(Never), upper = lower;
  if (replicates > 0)
  {
    Band band(steps.size(), replicates, options.BandLevel);
    double exceeding = 0;
    for (Index draw = 1; draw <= replicates; ++draw)
    {
      const Array drawn = forecast.Curve(draw, steps);
      band.Add((drawn - curve).cast<float>());
      exceeding += peak(drawn) > options.Limit;
    }
    band.Finish(values.Lower.col(site), values.Upper.col(site));
    values.Lower.col(site) = forecast.Possible(curve + values.Lower.col(site).array().min(0));
    values.Upper.col(site) = curve + values.Upper.col(site).array().max(0);
    numbers.LimitProbability = options.Limit != 0 ? exceeding / replicates : Missing;
    lower = Crossings(values.Lower.col(site), outlook.Times, options.Limit);
    upper = Crossings(values.Upper.col(site), outlook.Times, options.Limit);
  }
  if (options.Limit != 0)
  {
    const Eigen::Array2d expected = Crossings(curve, outlook.Times, options.Limit);
    const auto passing = [](const Eigen::Array2d& both)
    { return both(0) < Never ? both(0) : Missing; };
    const auto clearing = [](const Eigen::Array2d& both)
    { return both.maxCoeff() < Never ? both(1) : Missing; };
    numbers.LimitTime = { passing(expected), passing(upper), passing(lower) };
    numbers.ClearTime = { clearing(expected), clearing(lower), clearing(upper) };
  }
}

} // namespace

Vector OutlookTimes(const Model& model, double begin, double end, double duration)
{
  if (!(duration >= 0))
  {
    throw Error("Duration is ", duration, ". It must be a positive time, or 0 to choose it.");
  }
  const double span = end - begin + (duration > 0 ? duration : end - begin);
  const double count = std::ceil(span / model.TimeStep - 1e-6) + 1;
  const double most = std::min<Index>(MaximumHorizon, MaximumResponseValues / model.Names.size());
  if (!(count <= most))
  {
    throw Error("The record and a Duration of ", duration, " make ", count, " steps, and at most ",
      most, " are possible. Shorten Duration, or fit with a longer TimeStep.");
  }
  return begin + model.TimeStep * Array::LinSpaced(static_cast<Index>(count), 0, count - 1);
}

Outlook LookAhead(const Model& model, const Record& record, double shift,
  const OutlookOptions& options, Monitor& monitor)
{
  const SourceModel& fitted = RequireSources(model, "forecast");
  const MatchedRecord matched(model, record, shift);
  const double end = record.Times(record.Times.size() - 1);
  Check(options, end, model.TimeStep);
  Outlook outlook;
  outlook.Times = OutlookTimes(model, record.Times(0), end, options.Duration);
  RequireMatch(fitted, matched);

  const Array times = outlook.Times, steps = (times + shift - fitted.Start) / fitted.Step;
  const Index rows = steps.size(), sites = fitted.Places.cols();
  const Index replicates = options.BandLevel > 0 ? fitted.Departures.cols() : 0;
  const double last = std::max(std::ceil(steps(rows - 1)), 0.0) + 1;
  RequireMemory(2 * sizeof(float) * last * (replicates + 1) * fitted.Sources.size(), "The forecast",
    "Shorten Duration, or set BandLevel to 0.");
  const double stop = options.Future == Scenario::Continue
    ? Never
    : ((options.StopTime != 0 ? options.StopTime : end) + shift - fitted.Start) / fitted.Step;
  monitor.Stage("Forecasting", 1);
  Futures futures(replicates + 1);
  for (int source = 0; source < static_cast<int>(fitted.Sources.size()); ++source)
  {
    const SourceFuture future(fitted, source, stop, static_cast<Index>(last));
    ParallelFor(replicates + 1,
      [&](Index draw)
      { futures[draw].push_back(draw > 0 ? future.Drawn(draw) : future.Expected()); });
    monitor.Advance(0);
  }

  outlook.Values.Curves.setConstant(rows, sites, Missing);
  if (replicates > 0)
  {
    outlook.Values.Lower = outlook.Values.Upper = outlook.Values.Curves;
  }
  outlook.Sites.resize(sites);
  const Index today = std::max<Index>((times <= end + 1e-6 * model.TimeStep).count() - 1, 0);
  std::atomic<int> begun{ 0 };
  ParallelFor(sites,
    [&](Index site)
    {
      monitor.Advance(static_cast<double>(begun++) / sites);
      if (matched.Times[site].size() > 0 && !std::isnan(fitted.Background(site)))
      {
        if (const SiteForecast forecast(fitted, futures, matched, site); forecast.IsKnown())
        {
          Follow(forecast, steps, today, replicates, options, site, outlook);
        }
      }
    });

  const auto unknown = outlook.Values.Curves.row(0).array().isNaN();
  if (Index first = 0; unknown.cast<int>().maxCoeff(&first) > 0)
  {
    outlook.Warnings.push_back(Text("The record cannot tell the future of ", unknown.count(),
      " of the sites, such as '", model.Names[first], "': they lack samples, or no tracer has ",
      "reached them and no flow field says whether it will. Their values are NaN."));
  }
  if (options.BandLevel > 0 && replicates == 0)
  {
    outlook.Warnings.emplace_back("The forecast has no band, since the graph has no replicates. "
                                  "Fit again with Replicates above 0.");
  }
  return outlook;
}

} // namespace multiscale
