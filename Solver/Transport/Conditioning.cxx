// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/Conditioning.h"

#include "Solver/Core/Neighbours.h"
#include "Solver/Core/Parallel.h"
#include "Solver/Statistics/Autoregression.h"
#include "Solver/Statistics/Quantile.h"
#include "Solver/Transport/Knob.h"

namespace multiscale
{
namespace
{

Index StartUp(const Series& values)
{
  const Index block = 16, blocks = values.rows() / block;
  Signal level = Signal::Zero(blocks);
  for (Index site = 0; site < values.cols(); ++site)
  {
    const Signal known = ZeroFilled(values.col(site));
    level +=
      Eigen::MatrixXf::Map(known.data(), block, blocks).colwise().sum().cwiseAbs2().transpose();
  }
  const double usual = Median(level);
  Index b = 0;
  if (blocks > 20 && level(0) > 4 * usual)
    for (; b < blocks / 10 && level(b) > Knob("settle", 1.5) * usual; ++b)
    {
    }
  return b * block;
}

void RemoveTrend(Eigen::Ref<Signal> series, Index spacing)
{
  const Index steps = series.size(), pieces = std::max<Index>(steps / spacing, 1);
  Vector diagonal = Vector::Constant(pieces + 1, 1e-3), beside = Vector::Zero(pieces),
         sums = Vector::Zero(pieces + 1);
  const auto begin = [&](Index piece) { return piece * steps / pieces; };
  for (Index p = 0; p < pieces; ++p)
  {
    const auto part = series.segment(begin(p), begin(p + 1) - begin(p));
    const Signal rise = Signal::LinSpaced(part.size(), 0, 1 - 1.0F / part.size());
    const Signal known = ZeroFilled(part), present = Presence(part),
                 upper = rise.cwiseProduct(present), lower = present - upper;
    diagonal(p) += lower.squaredNorm();
    diagonal(p + 1) += upper.squaredNorm();
    beside(p) = lower.dot(upper);
    sums(p) += lower.dot(known);
    sums(p + 1) += upper.dot(known);
  }
  for (Index p = 0; p < pieces; ++p)
  {
    diagonal(p + 1) -= beside(p) * beside(p) / diagonal(p);
    sums(p + 1) -= beside(p) * sums(p) / diagonal(p);
  }
  sums(pieces) /= diagonal(pieces);
  for (Index p = pieces - 1; p >= 0; --p)
  {
    sums(p) = (sums(p) - beside(p) * sums(p + 1)) / diagonal(p);
    const Index length = begin(p + 1) - begin(p);
    series.segment(begin(p), length) -=
      Signal::LinSpaced(length + 1, sums(p), sums(p + 1)).head(length);
  }
}

} // namespace

ConditionedRecord Condition(
  const PreparedRecord& record, const TransportOptions& options, Summary& summary)
{
  ConditionedRecord out;
  const Index start = StartUp(record.Values), sites = record.Values.cols(),
              steps = record.Values.rows() - start;
  out.Values = record.Values.bottomRows(steps);
  out.Scale.resize(sites);
  Vector persistence(sites), clustering(sites), simultaneous(sites);
  Series innovations(steps, sites);
  ParallelFor(sites,
    [&](Index site)
    {
      Signal y = out.Values.col(site);
      RemoveTrend(y, Knob("trend", 1000));
      const Whitener w = FitWhitenerToSeries(y, 10);
      persistence(site) = 1 - w.Taps.sum();
      innovations.col(site) = ZeroFilled(Filter(y, w.Taps));
      innovations.col(site).head(10).setZero();
      Signal size = innovations.col(site).cwiseAbs();
      size.array() -= size.mean();
      clustering(site) = size.head(steps - 12).dot(size.tail(steps - 12)) / size.squaredNorm();
      innovations.col(site).normalize();
    });
  const auto near = NearestNeighbours(record.Positions, 1);
  for (Index site = 0; site < sites; ++site)
    simultaneous(site) = innovations.col(site).dot(innovations.col(near[site][0]));
  out.SameStep = Median(simultaneous) > 0.5;
  out.Steadied = Median(clustering) > Knob("cluster", 0.04);
  const bool difference = Median(persistence) > Knob("persist", 0.97);
  if (difference)
    out.Prefilter = Signal::LinSpaced(2, 1, -Knob("rho", 0.98));
  summary.Note("Differencing", difference);
  if (Knob("verbose", 0))
    fprintf(stderr, "start %ld persist %.3f cluster %.3f simul %.3f\n", start, Median(persistence),
      Median(clustering), Median(simultaneous));
  (void)options;
  ParallelFor(sites,
    [&](Index site)
    {
      auto y = out.Values.col(site);
      if (out.Steadied)
      {
        y.array() -= Median(y);
      }
      if (difference)
      {
        y = Filter(y, out.Prefilter);
        y(0) = Missing;
      }
      if (out.Steadied)
      {
        const Whitener w = FitWhitenerToSeries(y, 10);
        Signal filled = y, e = Signal::Zero(steps);
        for (Index t = 0; t < steps; ++t)
        {
          float guess = 0;
          for (Index lag = 1; lag < w.Taps.size() && lag <= t; ++lag)
            guess -= w.Taps(lag) * filled(t - lag);
          if (std::isnan(y(t)))
            filled(t) = guess;
          e(t) = filled(t) - guess;
        }
        e.head(10).setZero();
        e.array() -= Median(e);
        const Signal variance = RunningMean(e.cwiseAbs2(), Knob("window", 48)).array() +
          Knob("floor", 0.02) * e.squaredNorm() / steps + 1e-12;
        e = e.array() * variance.array().rsqrt();
        e = e.array().max(-Knob("clip", 100)).min(Knob("clip", 100));
        e.array() -= e.mean();
        y = Unfilter(e * std::sqrt(Median(variance)), w.Taps) + 0 * y;
      }
      RemoveTrend(y, Knob("trend", 1000));
      out.Scale(site) = std::sqrt(ZeroFilled(y).squaredNorm() / Presence(y).sum()) + 1e-12;
      y /= out.Scale(site);
    });
  return out;
}

} // namespace multiscale
