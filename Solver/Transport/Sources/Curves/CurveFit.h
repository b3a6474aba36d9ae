// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Transport/Sources/Curves/Curve.h"
#include "Solver/Transport/Sources/Curves/ShapeScan.h"

namespace multiscale
{

/// What is expected of the passage from one input to a site, before the site's curve is heard.
struct Expectation
{
  int Source = 0;
  Passage Typical;

  /// Of the coordinates of a Feed. The default says next to nothing.
  Eigen::Array3d Deviation{ 4, 2, 1 };

  double MostGain = std::numeric_limits<double>::infinity();
  double LeastWidth = 0.01;

  /// The chi-square that it must earn to enter a fit.
  double Price = 10;
};

/// One input's part in a site's curve.
struct Feed
{
  Expectation Prior;
  Passage Way;

  /// The gain below which the curve hardly shows this input.
  double Faint = 0.05;

  /// The chi-square of what it delivers.
  double Evidence = 0;

  /// One over the prior's deviation in the last Refine. It gives way to a large departure, which
  /// makes the prior a Student distribution.
  Eigen::Array3d Stiffness = Eigen::Array3d::Ones();

  /// The inverse hyperbolic sine of gain over Faint, and the logarithms of delay and width. The
  /// first is linear near zero, so "nothing arrives" is a Gaussian finding like any other.
  Eigen::Array3d Coordinates(const Passage& passage) const;

  /// Those of Way less those expected.
  Eigen::Array3d Departure() const;

  /// Twice the negative logarithm of the departure's density, relative to that of none.
  double Surprise(const Eigen::Array3d& deviation) const;
};

/// A site's curve as a background plus what each of some inputs delivers.
struct CurveFit
{
  /// A fit without feeds. A site with an input of its own has large residuals that must not count.
  CurveFit(const Curve& curve, bool hasOwnInput);

  /// Drops all feeds.
  void Forget();

  /// Adds those `candidates` that earn their price, the best first.
  void Extend(const std::vector<Input>& inputs, const std::vector<Expectation>& candidates);

  /// Replaces the priors. Feeds enter that should show, and leave if they neither do nor should.
  void Expect(const std::vector<Input>& inputs, const std::vector<Expectation>& candidates);

  /// Starts again twice, from what is expected and from what a scan finds, and keeps the better.
  void Restart(const std::vector<Input>& inputs, const std::vector<Expectation>& candidates);

  /// Takes out each feed in turn and scans again, since one may stand in for another.
  void Revise(const std::vector<Input>& inputs, const std::vector<Expectation>& candidates);

  /// Moves all numbers towards the mode of their posterior.
  void Refine(const std::vector<Input>& inputs, int iterations);

  /// Keeps storage-zone tails on the strong feeds if the curve asks for them.
  void OfferTails(const std::vector<Input>& inputs);

  /// Sets the weights from the size and the persistence of the residuals, and lowers those of
  /// outliers.
  void Reweigh();

  /// For each feed, passages drawn from the posterior.
  std::vector<std::vector<Passage>> Draw(Index count, int seed, Index stream) const;

  /// The posterior covariance of the feeds' coordinates.
  Matrix Covariance() const;

  /// The chi-square of the residuals, and the surprise of all feeds.
  double Objective() const;

  /// The chi-square that the fit would lose without this part of it.
  double EvidenceFor(const Eigen::ArrayXd& part) const;

  Eigen::ArrayXd Residuals() const { return this->Data->Values - this->Fitted; }
  const Feed* Find(int source) const;

  const Curve* Data;
  bool HasOwnInput;
  std::vector<Feed> Feeds;

  double Background = 0;

  /// How far it is expected to lie from zero, the level of clean water.
  double BackgroundDeviation = std::numeric_limits<double>::infinity();

  /// The chi-square that the whole curve is worth at most. No kernel is true to better than 1%.
  double MostEvidence = 1e4;

  /// And at least, noise permitting. While feeds are sought, the residuals are mostly signal and so
  /// overstate the error.
  static constexpr double EvidenceInSearch = 500;
  double LeastEvidence = EvidenceInSearch;

  /// At most this share of the samples may be outliers, unless the site has an input of its own.
  double OutlierShare = 0.1;

  Eigen::ArrayXd Fitted;

  /// Squared residuals add up to a chi-square under them.
  Eigen::ArrayXd Weights;

  /// As of the last Refine: the chi-square with the priors, and its Gauss-Newton curvature.
  double Cost = 0;
  Matrix Precision;
};

} // namespace multiscale
