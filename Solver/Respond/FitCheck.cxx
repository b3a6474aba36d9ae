// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Respond/FitCheck.h"

#include "Solver/Answers/MatchedRecord.h"
#include "Solver/Evaluate/Forecast.h"
#include "Solver/Prepare/Limits.h"
#include "Solver/Prepare/Prepare.h"
#include "Solver/Report/Report.h"
#include "Solver/Report/Units.h"
#include "Solver/Respond/Replicate.h"
#include "Solver/Statistics/Filtering.h"

#include <unordered_map>

namespace multiscale
{

Response KernelOf(const Model& model, SourceKind among, const Edge& edge)
{
  const Vector units = among == SourceKind::Site ? SiteUnits(model) : ComponentUnits(model);
  const double unit = units[edge.Target] / units[edge.Source];
  // A zero after the end lets a plot come down.
  const Index lags = edge.Kernel.size() + 1;
  const auto padded = [&](const Vector& kernel)
  {
    Vector curve = Vector::Zero(lags);
    const Index common = std::min(lags, kernel.size());
    curve.head(common) = unit * kernel.head(common);
    return curve;
  };
  Response response;
  response.Curves = padded(edge.Kernel);
  if (const Index replicates = edge.Replicates.cols(); replicates > 0)
  {
    Band band(lags, replicates, IntervalLevel);
    for (Index replicate = 0; replicate < replicates; ++replicate)
    {
      band.Add(padded(ReplicateKernel(edge, replicate)).cast<float>().array());
    }
    response.Lower = response.Upper = response.Curves;
    band.Finish(response.Lower.col(0), response.Upper.col(0));
  }
  return response;
}

Predictor::Predictor(const Model& model, const Record& record)
  : Fitted(model)
{
  RequireSameTimeUnit(model, record);
  PrepareOptions options;
  options.TimeStep = model.TimeStep;
  options.LogTransform = model.Logarithmic;
  Summary unused;
  const PreparedRecord prepared = Prepare(record, options, unused);
  this->StartTime = prepared.StartTime;

  std::unordered_map<std::string, Index> columns;
  for (std::size_t column = 0; column < prepared.Sites.size(); ++column)
  {
    const int site = prepared.Sites[column];
    columns.emplace(record.Names.empty() ? std::to_string(site) : record.Names[site], column);
  }
  RequireRoom(prepared.Values.rows(), model.Scale.size(), 3 * sizeof(float));
  this->Values.setConstant(prepared.Values.rows(), model.Scale.size(), static_cast<float>(Missing));
  for (Index site = 0; site < model.Scale.size(); ++site)
  {
    if (const auto found = columns.find(model.Names[site]); found != columns.end())
    {
      const Index column = found->second;
      const auto stretch = static_cast<float>(prepared.Scale[column] / model.Scale[site]);
      const auto shift =
        static_cast<float>((prepared.Mean[column] - model.Mean[site]) / model.Scale[site]);
      this->Values.col(site) = stretch * prepared.Values.col(column).array() + shift;
    }
  }
  this->OneStep = Forecast(model, this->Values).OneStep;
}

bool Predictor::Has(int site) const
{
  return this->Values.col(site).array().isFinite().any();
}

Prediction Predictor::At(int site) const
{
  if (!this->Has(site))
  {
    throw Error("The record has no usable values of the site '", this->Fitted.Names[site],
      "'. Choose another Site, or the record that was fitted.");
  }
  const Index steps = this->Values.rows();
  const Eigen::ArrayXd times =
    this->StartTime + this->Fitted.TimeStep * Eigen::ArrayXd::LinSpaced(steps, 0, steps - 1);
  Signal inflow = Signal::Zero(steps);
  for (const Edge& edge : this->Fitted.Local.Edges)
  {
    if (edge.Target == site && edge.Kernel.size() > 0)
    {
      const auto source = this->Values.col(edge.Source).array();
      inflow += Filter(source.isNaN().select(this->OneStep.col(edge.Source), source).matrix(),
        edge.Kernel.cast<float>());
    }
  }
  const Vector& own = this->Fitted.Local.Nodes[site].OwnLags;
  Signal taps = Signal::Ones(own.size() + 1);
  taps.tail(own.size()) = -own.cast<float>();

  return { times, this->InUsersUnits(site, this->Values.col(site)),
    this->InUsersUnits(site, this->OneStep.col(site)),
    this->InUsersUnits(site, Unfilter(inflow, taps)) };
}

Vector Predictor::InUsersUnits(
  int site, const Eigen::Ref<const Eigen::VectorXf>& standardised) const
{
  const Model& model = this->Fitted;
  const Eigen::ArrayXd values =
    model.Mean[site] + model.Scale[site] * standardised.cast<double>().array();
  return model.Logarithmic ? Vector(values.exp()) : Vector(values);
}

} // namespace multiscale
