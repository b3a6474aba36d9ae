// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Answers/FittedCurves.h"

#include "Solver/Core/Error.h"
#include "Solver/Field/SourceModel.h"
#include "Solver/Parallel/Parallel.h"

namespace multiscale
{
namespace
{

/// No chart shows more samples than this, and a table of more is slow to open.
constexpr Index MostSamples = 1'000'000;

CurveMisfit MisfitOf(const Prediction& curve)
{
  const Eigen::ArrayXd errors = curve.Predicted - curve.Measured;
  const auto known = errors.isFinite();
  const auto count = static_cast<int>(known.count());
  const auto mean = [&](const Eigen::ArrayXd& values)
  { return known.select(values, 0).sum() / count; };
  const double square = mean(errors.square());
  const double variance = mean((curve.Measured.array() - mean(curve.Measured)).square());
  return { count, std::sqrt(square), mean(errors), variance > 0 ? 1 - square / variance : Missing };
}

} // namespace

FittedCurves::FittedCurves(const Model& model, const Record& record, double shift)
  : Fitted(model)
{
  if (model.Sources)
  {
    this->Sampled.emplace(model, record, shift);
  }
  else
  {
    this->Regression.emplace(model, record);
  }
}

bool FittedCurves::Has(int site) const
{
  return this->Regression
    ? this->Regression->Has(site)
    : this->Sampled->Times[site].size() > 0 && !std::isnan(this->Fitted.Sources->Background(site));
}

Prediction FittedCurves::At(int site) const
{
  if (this->Regression)
  {
    return this->Regression->At(site);
  }
  if (!this->Has(site))
  {
    throw Error("The record has no usable values of the site '", this->Fitted.Names[site],
      "', or the fit has left it out. Choose another Site, or the record that was fitted.");
  }
  const MatchedRecord& record = *this->Sampled;
  const Eigen::MatrixX2d curves =
    this->Fitted.Sources->CurveAt(site, record.Times[site]).cwiseMax(record.LeastPossible);
  return { record.Times[site] - record.Shift, record.Values[site], curves.col(0), curves.col(1) };
}

FitOfSites FittedCurves::OfAllSites() const
{
  const auto sites = static_cast<Index>(this->Fitted.Names.size());
  FitOfSites fit{ {}, std::vector<CurveMisfit>(sites) };
  std::vector<std::vector<FittedSample>> samples(sites);
  ParallelFor(sites,
    [&](Index number)
    {
      const auto site = static_cast<int>(number);
      if (!this->Has(site))
      {
        return;
      }
      const Prediction curve = this->At(site);
      fit.Misfits[site] = MisfitOf(curve);
      const Index stride = 1 + curve.Times.size() * sites / MostSamples;
      for (Index row = 0; row < curve.Times.size(); row += stride)
      {
        if (!std::isnan(curve.Measured(row)))
        {
          samples[site].push_back(
            { site, curve.Times(row), curve.Measured(row), curve.Predicted(row) });
        }
      }
    });
  for (const std::vector<FittedSample>& own : samples)
  {
    fit.Samples.insert(fit.Samples.end(), own.begin(), own.end());
  }
  return fit;
}

} // namespace multiscale
