// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Prepare/Gridding.h"

#include "Solver/Parallel/Distribute.h"
#include "Solver/Prepare/Thinned.h"
#include "Solver/Statistics/Quantile.h"

#include <algorithm>

namespace multiscale
{
namespace
{

/// Zeros and negative readings are at the limit of detection, so all below that limit go to it.
void TakeLogarithm(Vector& values)
{
  if ((values.array() <= 0).any())
  {
    const Vector positive = (values.array() > 0).select(values, Missing);
    const double limit = Quantile(positive, 0.1) / 2;
    values = (values.array() < limit).select(limit, values);
  }
  values = values.array().log();
}

void Store(Vector values, Index column, ScaledSeries& series)
{
  values += 0 * values; // Turns infinities into NaN.
  // A median as the offset keeps one wild value from using up the digits of the others.
  const Eigen::ArrayXd some = Thinned(values, 32);
  const double offset = some.allFinite() ? Median(some) : Median(values);
  values.array() -= offset;
  const double scale = values.cwiseAbs().maxCoeff<Eigen::PropagateNumbers>();
  // Variation in the last digits is rounding: the site is stuck.
  const bool varies = scale > 1e-13 * std::abs(offset) + std::numeric_limits<double>::min();
  series.Values.col(column) = (values * (varies ? 1 / scale : 0)).cast<float>();
  series.Offset[column] = offset;
  series.Scale[column] = varies ? scale : 0;
}

/// The mean and the standard deviation of the values that are there.
std::pair<double, double> Moments(const Eigen::Ref<const Eigen::VectorXf>& column)
{
  Eigen::ArrayXd values = column.cast<double>();
  double count = values.size();
  if (std::isnan(column.sum()))
  {
    count = std::max<Index>(1, values.size() - values.isNaN().count());
    values = values.isNaN().select(0, values);
  }
  const double mean = values.sum() / count;
  const double variance = values.square().sum() / count - mean * mean;
  return { mean, variance > 1e-10 * mean * mean ? std::sqrt(variance) : 0 };
}

} // namespace

void ScaledSeries::Standardise()
{
  ParallelFor(this->Values.cols(),
    [&](Index i)
    {
      const auto [mean, deviation] = Moments(this->Values.col(i));
      const float factor = deviation > std::numeric_limits<float>::min() ? 1 / deviation : 0;
      this->Values.col(i) = (this->Values.col(i).array() - static_cast<float>(mean)) * factor;
      this->Offset[i] += this->Scale[i] * mean;
      this->Scale[i] *= factor > 0 ? deviation : 0;
    });
}

Gridding::Gridding(const Record& record, const PrepareOptions& options, Summary& summary)
{
  this->ChooseRows(record, options, summary);
  const double step = options.TimeStep > 0 ? options.TimeStep : this->ChooseStep(record);
  this->Grid = CoveringGrid(this->Times, step, record.Values->cols());
  if (this->Grid.Count < MinimumSteps)
  {
    throw Error("With a step of ", step, " the record has ", this->Grid.Count,
      " time steps; at least ", MinimumSteps,
      " are needed. Set a shorter TimeStep, or bring a longer record.");
  }
  const bool holds = this->Grid.Holds(this->Times);
  this->RowsAreSteps = holds && this->Grid.Count == static_cast<Index>(this->Times.size());
  if (!holds)
  {
    summary.Note("Resampled", this->Times.size(), " times onto ", this->Grid.Count, " even steps");
  }
}

/// From the first to the last row in the window that has values and is no stray.
void Gridding::ChooseRows(const Record& record, const PrepareOptions& options, Summary& summary)
{
  const Vector& all = record.Times;
  auto first = std::lower_bound(all.begin(), all.end(), options.WindowBegin);
  auto last = std::upper_bound(first, all.end(), options.WindowEnd);
  if (last - first < MinimumSteps)
  {
    throw last - first == all.size()
      ? Error("The record has ", all.size(), " time steps; at least ", MinimumSteps, " are needed.")
      : Error("TimeWindow holds ", last - first, " time steps; at least ", MinimumSteps,
          " are needed. The record runs from ", all[0], " to ", all[all.size() - 1], ".");
  }
  Matrix filled = Matrix::NullaryExpr(last - first, 1,
    [&, skipped = first - all.begin()](Index row)
    {
      const auto values = record.Values->row(skipped + row);
      return std::any_of(values.begin(), values.end(), [](double v) { return std::isfinite(v); });
    });
  record.Held.Sum(filled);
  std::vector<double> used;
  for (Index row = 0; row < filled.size(); ++row)
  {
    if (filled(row) > 0)
    {
      used.push_back(first[row]);
    }
  }
  if (used.size() >= MinimumSteps)
  {
    constexpr double longestBreak = 500;
    if (const auto strays = RemoveStrayTimes(used, longestBreak * UsualStep(used)); !strays.empty())
    {
      summary.Warnings.push_back(
        Text("Times left out, far from all others: ", strays.size(), ", such as ", strays[0], "."));
    }
    first = std::lower_bound(first, last, used.front());
    last = std::upper_bound(first, last, used.back());
  }
  this->FirstRow = first - all.begin();
  this->Times.assign(first, last);
}

/// That of the middle site, since rows may be there for a few fast sites or for drifting clocks.
double Gridding::ChooseStep(const Record& record) const
{
  const auto rows = record.Values->middleRows(this->FirstRow, this->Times.size());
  const Index sites = record.Positions.cols();
  std::vector<double> steps;
  const Index run = std::min<Index>(8, rows.rows());
  Index present = 0;
  for (const Index start : { Index{ 0 }, (rows.rows() - run) / 2, rows.rows() - run })
  {
    present += rows.middleRows(start, run).array().isFinite().count();
  }
  const bool sparse = record.Held.Sum(present) < 0.9 * 3 * run * sites;
  for (Index column = 0; column < rows.cols() && sparse; ++column)
  {
    const bool judged = (record.Held.First() + column) % (1 + sites / 32) == 0;
    const Samples samples = judged ? this->Present(rows.col(column)) : Samples();
    if (samples.Times.size() >= MinimumSteps)
    {
      steps.push_back(UsualStep(samples.Times));
    }
  }
  const double rowStep = UsualStep(this->Times);
  const double siteStep = Median(Join(record.Held, steps));
  return siteStep < 1.25 * rowStep ? rowStep : siteStep;
}

Samples Gridding::Present(const Eigen::Ref<const Vector, 0, Eigen::InnerStride<>>& column) const
{
  Samples samples;
  for (Index row = 0; row < column.size(); ++row)
  {
    if (std::isfinite(column[row]))
    {
      samples.Times.push_back(this->Times[row]);
      samples.Values.push_back(column[row]);
    }
  }
  return samples;
}

Vector Gridding::OnGrid(const Eigen::Ref<const Vector>& column) const
{
  return this->RowsAreSteps ? Vector(column) : Resample(this->Present(column), this->Grid);
}

ScaledSeries Gridding::Apply(const RowMatrix& values, bool logarithm) const
{
  constexpr Index perTask = 8; // One cache line of each row.
  const Index count = values.cols();
  ScaledSeries series{ Series(this->Grid.Count, count), Vector(count), Vector(count) };
  ParallelFor((count + perTask - 1) / perTask,
    [&](Index task)
    {
      const Index first = task * perTask;
      const auto rows =
        values.block(this->FirstRow, first, this->Times.size(), std::min(perTask, count - first));
      Matrix block(rows.rows(), rows.cols());
      for (Index row = 0; row < rows.rows(); ++row)
      {
        block.row(row) = rows.row(row);
      }
      for (Index i = 0; i < block.cols(); ++i)
      {
        Vector column = this->OnGrid(block.col(i));
        if (logarithm)
        {
          TakeLogarithm(column);
        }
        Store(std::move(column), first + i, series);
      }
    });
  return series;
}

} // namespace multiscale
