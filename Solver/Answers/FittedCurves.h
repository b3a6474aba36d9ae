// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Answers/MatchedRecord.h"
#include "Solver/Respond/FitCheck.h"

namespace multiscale
{

/// How well one site is fitted. All but Samples are missing if there are none.
struct CurveMisfit
{
  int Samples = 0;

  /// The root mean square and the mean of predicted less measured.
  double Misfit = Missing;
  double Bias = Missing;

  /// Nash and Sutcliffe's: one less the squared misfit over the variance of the samples.
  double Efficiency = Missing;
};

struct FittedSample
{
  int Site = 0;
  double Time = 0;
  double Measured = 0;
  double Predicted = 0;
};

struct FitOfSites
{
  /// By site and then by time. Of a very large record, evenly spaced ones.
  std::vector<FittedSample> Samples;

  /// Per site of the model, from all samples.
  std::vector<CurveMisfit> Misfits;
};

/// Holds a model of any kind against a record. One with sources predicts its fitted curves, at the
/// times that were sampled; Transported then leaves out the site's own source.
class FittedCurves
{
public:
  /// Keeps a reference to `model`. `shift` is as for MatchedRecord. Throws Error.
  FittedCurves(const Model& model, const Record& record, double shift);

  /// Throws Error if the record lacks the site, or the fit has left it out.
  Prediction At(int site) const;

  FitOfSites OfAllSites() const;

private:
  bool Has(int site) const;

  const Model& Fitted;
  std::optional<MatchedRecord> Sampled;
  std::optional<Predictor> Regression;
};

} // namespace multiscale
