// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Record.h"
#include "Solver/Respond/Respond.h"

namespace multiscale
{

/// An edge's kernel in the user's units, as a response with one column and a band of IntervalLevel.
/// `among` says whether it is an edge of the local or of the global network.
Response KernelOf(const Model& model, SourceKind among, const Edge& edge);

/// One site's record on the model's time grid, in the units of the signal.
struct Prediction
{
  Vector Times;

  /// Missing in gaps.
  Vector Measured;

  /// The forecast of each value from all that came before it.
  Vector Predicted;

  /// What the site's edges bring, from the other sites' values alone.
  Vector Transported;
};

/// Holds a model against a record, which need not be the fitted one: sites are matched by name.
class Predictor
{
public:
  /// Keeps a reference to `model`. Throws Error.
  Predictor(const Model& model, const Record& record);

  /// Whether the record has usable values of this site of the model.
  bool Has(int site) const;

  /// Throws Error if it has none.
  Prediction At(int site) const;

private:
  Vector InUsersUnits(int site, const Eigen::Ref<const Eigen::VectorXf>& standardised) const;

  const Model& Fitted;
  double StartTime = 0;

  /// Standardised as in the model, and with its sites.
  Series Values;
  Series OneStep;
};

} // namespace multiscale
