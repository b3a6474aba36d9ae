// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/Search/LinkSet.h"

#include <algorithm>
#include <cmath>

namespace multiscale
{
namespace
{

/// Every regressor keeps this share of its norm as its own. Single precision resolves no less, and
/// averages over gaps need not be positive definite.
constexpr double LeastOwnShare = 1e-3;

/// From this chi-square on a gain sets its own scale, which gives the prior a heavy tail.
constexpr double PlainEvidence = 20;

/// From the lower triangle.
Matrix InverseCholesky(const Matrix& gram)
{
  Matrix inverse = Matrix::Zero(gram.rows(), gram.rows());
  for (Index a = 0; a < gram.rows(); ++a)
  {
    const auto known = inverse.topLeftCorner(a, a);
    const Vector shared = known.lazyProduct(gram.row(a).head(a).transpose());
    const double own = gram(a, a) - shared.squaredNorm();
    inverse(a, a) = 1 / std::sqrt(std::max(std::abs(own), LeastOwnShare * std::abs(gram(a, a))));
    inverse.row(a).head(a) = -inverse(a, a) * shared.transpose().lazyProduct(known);
  }
  return inverse;
}

} // namespace

LinkSet::LinkSet(const Regression& regression, const ShapeGrid& grid, const LinkPrior& prior)
  : Grid(grid)
  , Problem(regression)
  , Prior(prior)
  , GridMatch(grid.Kernels * regression.Match)
  , GainScale(prior.GainScale)
  , Variance(std::max(regression.Total, 1e-12) / regression.Samples)
{
}

void LinkSet::Put(Index slot, int candidate, const Link& link)
{
  this->Terms.resize(std::max(slot + 1, this->Size()));
  Term& term = this->Terms[slot];
  term.Candidate = candidate;
  term.Link = link;
  term.LagOverlap = this->Problem.Overlap(candidate, link.Kernel, 0, this->GridMatch.cols());
  term.GridOverlap.noalias() = this->Grid.Kernels * term.LagOverlap;
}

void LinkSet::UpdateVariance()
{
  const Solution all = this->SolveWithout(-1);
  this->Variance = all.Unexplained / this->Problem.Samples;
  this->GainScale = this->Prior.GainScale;
  const Vector evidences = this->Evidences(all);
  for (Index slot = 0; slot < this->Size(); ++slot)
  {
    float& scale = this->GainScale(this->Terms[slot].Candidate);
    scale = evidences(slot) > PlainEvidence ? std::clamp<float>(all.Gains(slot), scale, 3) : scale;
  }
}

double LinkSet::Ridge(int candidate) const
{
  return this->Variance / (this->GainScale(candidate) * this->GainScale(candidate));
}

LinkSet::Solution LinkSet::SolveWithout(Index slot) const
{
  Solution solution;
  for (Index other = 0; other < this->Size(); ++other)
  {
    if (other != slot)
    {
      solution.Terms.push_back(&this->Terms[other]);
    }
  }
  const Index count = solution.Terms.size();
  Matrix gram = Matrix::Zero(count, count);
  Vector match(count);
  for (Index a = 0; a < count; ++a)
  {
    const Term& term = *solution.Terms[a];
    for (Index b = 0; b <= a; ++b)
    {
      gram(a, b) = term.Link.Kernel.dot(solution.Terms[b]->LagOverlap.col(term.Candidate));
    }
    gram(a, a) += this->Ridge(term.Candidate);
    match(a) = term.Link.Kernel.dot(this->Problem.Match.col(term.Candidate));
  }
  solution.Whitening = InverseCholesky(gram);
  const Vector whitened = solution.Whitening.lazyProduct(match);
  solution.Gains = solution.Whitening.transpose().lazyProduct(whitened);
  solution.Unexplained =
    std::max({ this->Problem.Total - whitened.squaredNorm(), 1e-4 * this->Problem.Total, 1e-12 });
  return solution;
}

LinkSet::Scan LinkSet::ScanGiven(const Solution& others) const
{
  const Index shapes = this->GridMatch.rows(), candidates = this->GridMatch.cols();
  const auto variance = static_cast<float>(this->Variance);
  Scan scan{ Eigen::ArrayXXf::Zero(shapes, candidates), Eigen::ArrayXXf::Zero(shapes, candidates),
    Eigen::ArrayXf::Zero(candidates), Eigen::ArrayXf::Zero(candidates) };
  for (const Term* term : others.Terms)
  {
    scan.LogOdds(term->Candidate) = -1e30F;
    scan.NullEvidence(term->Candidate) = Missing;
  }
  Eigen::ArrayXf z(shapes), left(shapes), error(shapes), part(shapes);
  for (Index c = 0; c < candidates; ++c)
  {
    if (std::isnan(scan.NullEvidence(c)))
    {
      continue;
    }
    const auto norms = this->Problem.Norms.col(c).array();
    z = this->GridMatch.col(c);
    left = norms;
    for (Index a = 0; a < others.Gains.size(); ++a)
    {
      part.setZero();
      for (Index b = 0; b <= a; ++b)
      {
        part +=
          static_cast<float>(others.Whitening(a, b)) * others.Terms[b]->GridOverlap.col(c).array();
      }
      left -= part.square();
      z -= static_cast<float>(others.Gains(a)) * others.Terms[a]->GridOverlap.col(c).array();
    }
    left = left.max(static_cast<float>(LeastOwnShare) * norms.abs()) +
      static_cast<float>(this->Ridge(c));
    error = (variance / left).sqrt();
    z *= error / variance;
    scan.NullEvidence(c) = std::pow(std::min(z.minCoeff(), 0.0F), 2);

    // Close fits to the Bayes factor of a half-normal gain, and to its posterior mean.
    part = this->Prior.LogOdds.col(c) + 0.5F * z.max(0).square() + 0.65F * z.max(-2).min(1);
    scan.Gain.col(c) = 0.5F * error * (z + (z.square() + 2.5F).sqrt());
    const float top = part.maxCoeff();
    part = (part - top).max(-30).exp() * error;
    const float sum = part.sum();
    scan.ShapeShare.col(c) = part * (1 / sum);
    scan.LogOdds(c) = top + std::log(sum / this->GainScale(c));
  }
  return scan;
}

Signal LinkSet::MeanKernel(const Scan& scan, int candidate) const
{
  const Signal weights = scan.ShapeShare.col(candidate) * scan.Gain.col(candidate);
  return this->Grid.Kernels.transpose() * weights;
}

std::pair<Matrix, Vector> LinkSet::Project(
  const Solution& others, int candidate, const Eigen::MatrixXf& kernels) const
{
  Matrix gram(kernels.cols(), kernels.cols()), shared(others.Gains.size(), kernels.cols());
  Vector match(kernels.cols());
  for (Index k = 0; k < kernels.cols(); ++k)
  {
    const Signal own = this->Problem.Overlap(candidate, kernels.col(k), candidate, 1);
    for (Index m = 0; m < kernels.cols(); ++m)
    {
      gram(m, k) = kernels.col(m).dot(own);
    }
    for (Index a = 0; a < shared.rows(); ++a)
    {
      shared(a, k) = kernels.col(k).dot(others.Terms[a]->LagOverlap.col(candidate));
    }
    match(k) = kernels.col(k).dot(this->Problem.Match.col(candidate));
  }
  const double least = LeastOwnShare * std::abs(gram(0, 0));
  match -= shared.transpose().lazyProduct(others.Gains);
  const Matrix whitened = others.Whitening.lazyProduct(shared);
  gram -= whitened.transpose().lazyProduct(whitened);
  gram(0, 0) = std::max(gram(0, 0), least) + this->Ridge(candidate);
  return { gram / this->Variance, match / this->Variance };
}

double LinkSet::Evidence(const Solution& others, int candidate, const Signal& kernel) const
{
  const auto [gram, match] = this->Project(others, candidate, kernel);
  return match(0) * std::abs(match(0)) / gram(0, 0);
}

Vector LinkSet::Evidences(const Solution& solution) const
{
  const Vector spreads = solution.Whitening.colwise().squaredNorm() * this->Variance;
  return solution.Gains.cwiseAbs2().cwiseQuotient(spreads);
}

} // namespace multiscale
