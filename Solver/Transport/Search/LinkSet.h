// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Kernels/Regression.h"
#include "Solver/Transport/Search/Link.h"

namespace multiscale
{

/// What is believed about a target's links before its data are seen.
struct LinkPrior
{
  /// The log odds that a candidate (column) is a source with a kernel of the grid (row).
  Eigen::ArrayXXf LogOdds;

  /// Per candidate, the scale of the half-normal distribution of its gain.
  Eigen::ArrayXf GainScale;
};

/// Some links of one target, and the algebra of weighing a further one against them.
class LinkSet
{
public:
  /// A link with its products with everything else that a search can try.
  struct Term
  {
    int Candidate = 0;
    multiscale::Link Link;
    Eigen::MatrixXf LagOverlap;  ///< With each lag of each candidate.
    Eigen::MatrixXf GridOverlap; ///< With each kernel of the grid on each candidate.
  };

  /// The ridge regression on some terms.
  struct Solution
  {
    std::vector<const Term*> Terms;
    Matrix Whitening; ///< The inverse of the Gram matrix's Cholesky factor.
    Vector Gains;
    double Unexplained = 0;
  };

  /// The posterior of one more link, with the gains of the others free to give way. Rows are
  /// kernels of the grid, and columns candidates.
  struct Scan
  {
    Eigen::ArrayXXf Gain;
    Eigen::ArrayXXf ShapeShare;  ///< Each column sums to 1.
    Eigen::ArrayXf LogOdds;      ///< Per candidate.
    Eigen::ArrayXf NullEvidence; ///< Per candidate, as in TargetFit.
  };

  /// Starts empty. It keeps references to all three.
  LinkSet(const Regression& regression, const ShapeGrid& grid, const LinkPrior& prior);

  Index Size() const { return this->Terms.size(); }
  const Term& operator[](Index slot) const { return this->Terms[slot]; }

  /// Fills a slot, which may be a new one at the end.
  void Put(Index slot, int candidate, const Link& link);

  /// Replaces a link by one with the same kernel.
  void Rescore(Index slot, const Link& link) { this->Terms[slot].Link = link; }

  void Erase(Index slot) { this->Terms.erase(this->Terms.begin() + slot); }

  /// Estimates the noise from what the terms leave.
  void UpdateVariance();

  /// Fits all terms but the one in `slot`, if there is one.
  Solution SolveWithout(Index slot) const;

  Scan ScanGiven(const Solution& others) const;

  /// The mean of gain times kernel, if `candidate` is the one more source.
  Signal MeanKernel(const Scan& scan, int candidate) const;

  /// The products of `kernels` (columns) on one candidate with each other and with the target,
  /// once `others` are projected out. They are in units of chi-square.
  std::pair<Matrix, Vector> Project(
    const Solution& others, int candidate, const Eigen::MatrixXf& kernels) const;

  /// The chi-square that one more link earns, with the sign of its gain.
  double Evidence(const Solution& others, int candidate, const Signal& kernel) const;

  /// The chi-square that each term of `solution` earns.
  Vector Evidences(const Solution& solution) const;

  const ShapeGrid& Grid;

private:
  double Ridge(int candidate) const;

  const Regression& Problem;
  const LinkPrior& Prior;
  Eigen::MatrixXf GridMatch;
  Eigen::ArrayXf GainScale;

  /// The sampling variance of the noise's mean product with a regressor of unit norm.
  double Variance;
  std::vector<Term> Terms;
};

} // namespace multiscale
