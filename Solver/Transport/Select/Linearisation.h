// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Transport/Search/Link.h"

#include <functional>

namespace multiscale
{

/// What a fit leaves of one target, step by step.
struct Residuals
{
  /// The target less its links. Empty if the noise has no lags to fit.
  Signal Noise;

  /// The whitener of the noise.
  Signal Taps = Signal::Ones(1);

  /// The inverse of each step's variance, up to a factor. Zero where the target is missing.
  Signal Weights;

  /// The innovations, or their scores, times Weights.
  Signal Scores;

  /// The innovations themselves, with zeros where the target is missing.
  Signal Innovations = {};

  /// If gaps take the place of Taps, what whitens a signal around them.
  std::function<Signal(const Signal&)> WhitenAroundGaps = {};
};

/// A target's log likelihood to second order, in units of chi-square. Its parameters are the gain
/// of each link, followed by the logarithms of its FreeShapeNumbers, and last any others.
struct Expansion
{
  Matrix Curvature;

  /// With a column for each of up to a hundred equal blocks of steps.
  Eigen::MatrixXf Gradients;

  /// For the first `count` parameters alone, with the others free to follow them.
  Expansion Profile(Index count) const;

  /// Per link, how the logarithms of delay and spread (rows) follow each number of its shape.
  std::vector<Matrix> MomentSlopes;
};

template <typename Archive>
void Fields(Archive& archive, Expansion& expansion)
{
  archive(expansion.Curvature, expansion.Gradients, expansion.MomentSlopes);
}

/// The derivatives of a target's innovations in its parameters. They are kept for each step, so the
/// weights of the steps may vary.
class Linearisation
{
public:
  /// It keeps a reference.
  explicit Linearisation(const Residuals& residuals);

  /// Adds the gain and the numbers of the shape of each link.
  void AddLinks(const SiteSeries& sources, const std::vector<Link>& links, const ShapeGrid& grid);

  /// Adds a parameter that multiplies `source` under `kernel`.
  void Add(const SignalView& source, const Signal& kernel);

  /// Adds the coefficients of the noise's own lags.
  void AddNoiseLags();

  Index Size() const { return this->Regressors.size(); }
  Expansion Expand() const;

  /// Per block, the chi-square that the fit would lose if this parameter fell by `value`.
  Vector Contributions(Index parameter, double value) const;

private:
  /// Over each block.
  Vector Products(const Signal& first, const Signal& second) const;

  const Residuals& Left;
  std::vector<Signal> Regressors;
  std::vector<Matrix> MomentSlopes;
};

} // namespace multiscale
