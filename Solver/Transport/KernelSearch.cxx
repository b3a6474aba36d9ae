// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/KernelSearch.h"

#include "Solver/Transport/Knob.h"

#include <Eigen/Cholesky>
#include <Eigen/LU>

#include <algorithm>
#include <cmath>
#include <optional>

namespace multiscale
{
namespace
{

constexpr int MostLinks = 12;

/// A link with its products with everything else that the search can try.
struct Term
{
  int Candidate = 0;
  multiscale::Link Link;
  Eigen::MatrixXf LagOverlap;  ///< With each lag of each candidate.
  Eigen::MatrixXf GridOverlap; ///< With each kernel of the grid on each candidate.
};

/// The least-squares fit of some terms.
struct Solution
{
  std::vector<const Term*> Terms;
  Matrix Whitening; ///< The inverse of the Gram matrix's Cholesky factor.
  Vector Gains;
  double Unexplained = 0;
};

/// The posterior of one more link, with the gains of the others free to give way.
struct Scan
{
  Eigen::ArrayXXf Gain;
  Eigen::ArrayXXf ShapeShare; ///< Each column sums to 1.
  Eigen::ArrayXf LogOdds;     ///< Per candidate.
  Eigen::ArrayXf Decoy;
};

/// The inverse of the Cholesky factor, from the lower triangle. Averages over gaps need not be
/// positive definite, so every row keeps a least share of its diagonal entry as its own.
Matrix InverseCholesky(const Matrix& gram)
{
  Matrix inverse = Matrix::Zero(gram.rows(), gram.rows());
  for (Index a = 0; a < gram.rows(); ++a)
  {
    const Vector shared = inverse.topLeftCorner(a, a).lazyProduct(gram.row(a).head(a).transpose());
    const double own = gram(a, a) - shared.squaredNorm();
    inverse(a, a) = 1 / std::sqrt(std::max(std::abs(own), 1e-3 * std::abs(gram(a, a))));
    inverse.row(a).head(a) = -inverse(a, a) * shared.transpose().lazyProduct(inverse.topLeftCorner(a, a));
  }
  return inverse;
}

class Search
{
public:
  Search(
    const Regression& regression, const ShapeGrid& grid, const LinkPrior& prior, TargetFit& fit)
    : Problem(regression)
    , Grid(grid)
    , Prior(prior)
    , Fit(fit)
    , GridMatch(grid.Kernels * regression.Match)
    , Variance(regression.Total / regression.Samples)
  {
    for (const Link& link : fit.Links)
    {
      const auto place = std::find(fit.Candidates.begin(), fit.Candidates.end(), link.Source);
      if (place != fit.Candidates.end())
      {
        this->Terms.push_back(this->MakeTerm(place - fit.Candidates.begin(), link));
      }
    }
  }

  void Run()
  {
    this->UpdateVariance();
    for (int sweep = 0; sweep < Knob("sweeps", 3); ++sweep)
    {
      bool changed = false;
      for (Index slot = this->Terms.size() - 1; slot >= 0; --slot)
      {
        changed |= this->Revisit(slot);
      }
      while (this->Terms.size() < MostLinks && this->Revisit(this->Terms.size()))
      {
        changed = true;
      }
      if (!changed)
      {
        break;
      }
    }
    this->Average();
  }

  Eigen::ArrayXf Screen() const { return this->ScanGiven(this->SolveWithout(-1)).LogOdds; }

private:
  Term MakeTerm(int candidate, const Link& link) const
  {
    Term term{ candidate, link,
      this->Problem.Overlap(candidate, link.Kernel, 0, this->Fit.Candidates.size()), {} };
    term.Link.Source = this->Fit.Candidates[candidate];
    term.GridOverlap.noalias() = this->Grid.Kernels * term.LagOverlap;
    return term;
  }

  double Ridge(int candidate) const
  {
    return this->Variance / std::pow(this->Prior.GainScale(candidate), 2);
  }

  /// Fits all terms but the one in `slot`.
  Solution SolveWithout(Index slot) const
  {
    Solution solution;
    for (Index t = 0; t < static_cast<Index>(this->Terms.size()); ++t)
    {
      if (t != slot)
      {
        solution.Terms.push_back(&this->Terms[t]);
      }
    }
    const Index count = solution.Terms.size();
    Matrix gram(count, count);
    Vector match(count);
    for (Index a = 0; a < count; ++a)
    {
      const Term& term = *solution.Terms[a];
      for (Index b = 0; b <= a; ++b)
      {
        gram(a, b) = term.Link.Kernel.dot(solution.Terms[b]->LagOverlap.col(term.Candidate));
      }
      gram(a, a) = gram(a, a) * (1 + 1e-5) + this->Ridge(term.Candidate);
      match(a) = term.Link.Kernel.dot(this->Problem.Match.col(term.Candidate));
    }
    solution.Whitening = InverseCholesky(gram);
    const Vector whitened = solution.Whitening.lazyProduct(match);
    solution.Gains = solution.Whitening.transpose().lazyProduct(whitened);
    solution.Unexplained =
      std::max(this->Problem.Total - whitened.squaredNorm(), 1e-4 * this->Problem.Total);
    return solution;
  }

  void UpdateVariance()
  {
    this->Variance = this->SolveWithout(-1).Unexplained / this->Problem.Samples;
  }

  Scan ScanGiven(const Solution& others) const
  {
    const Index shapes = this->Grid.Size(), candidates = this->Fit.Candidates.size();
    const Index count = others.Terms.size();
    Scan scan{ Eigen::ArrayXXf(shapes, candidates), Eigen::ArrayXXf::Zero(shapes, candidates),
      Eigen::ArrayXf(candidates), Eigen::ArrayXf(candidates) };
    Eigen::ArrayXf match(shapes), left(shapes), part(shapes), logOdds(shapes);
    for (Index c = 0; c < candidates; ++c)
    {
      const float ridge = this->Ridge(c);
      match = this->GridMatch.col(c);
      left = this->Problem.Norms.col(c);
      for (Index a = 0; a < count; ++a)
      {
        part.setZero();
        for (Index b = 0; b <= a; ++b)
        {
          part += static_cast<float>(others.Whitening(a, b)) *
            others.Terms[b]->GridOverlap.col(c).array();
        }
        left -= part.square();
        match -= static_cast<float>(others.Gains(a)) * others.Terms[a]->GridOverlap.col(c).array();
      }
      left = left.max(1e-3F * this->Problem.Norms.col(c).array().abs()) + ridge;
      part = (left * static_cast<float>(this->Variance)).rsqrt();
      match *= part;
      scan.Decoy(c) = std::pow(std::min(match.minCoeff(), 0.0F), 2);
      part *= static_cast<float>(this->Variance);
      // The Bayes factor of a half-normal gain, and its posterior mean.
      logOdds = this->Prior.LogOdds.col(c) + 0.5F * match.max(0).square() +
        0.65F * match.max(-2).min(1) + (part / this->Prior.GainScale(c)).log();
      scan.Gain.col(c) = part * 0.5F * (match + (match.square() + 2.5F).sqrt());
      const float top = logOdds.maxCoeff();
      logOdds = (logOdds - top).max(-30).exp();
      scan.ShapeShare.col(c) = logOdds / logOdds.sum();
      scan.LogOdds(c) = top + std::log(logOdds.sum());
    }
    for (const Term* term : others.Terms)
    {
      scan.LogOdds(term->Candidate) = -1e30F;
      scan.Decoy(term->Candidate) = Missing;
    }
    return scan;
  }

  /// The products of `kernels` (columns) on one candidate with each other and with the target,
  /// once the other terms are projected out.
  std::pair<Matrix, Vector> Project(
    const Solution& others, int candidate, const Eigen::MatrixXf& kernels) const
  {
    const Index count = others.Terms.size();
    Matrix gram(kernels.cols(), kernels.cols()), shared(count, kernels.cols());
    Vector match(kernels.cols());
    for (Index k = 0; k < kernels.cols(); ++k)
    {
      const Signal own = this->Problem.Overlap(candidate, kernels.col(k), candidate, 1);
      for (Index m = 0; m < kernels.cols(); ++m)
      {
        gram(m, k) = kernels.col(m).dot(own);
      }
      for (Index a = 0; a < count; ++a)
      {
        shared(a, k) = kernels.col(k).dot(others.Terms[a]->LagOverlap.col(candidate));
      }
      match(k) = kernels.col(k).dot(this->Problem.Match.col(candidate));
    }
    match -= shared.transpose().lazyProduct(others.Gains);
    const Matrix whitened = others.Whitening.lazyProduct(shared);
    gram -= whitened.transpose().lazyProduct(whitened);
    gram(0, 0) += this->Ridge(candidate);
    return { gram, match };
  }

  double Evidence(const Solution& others, int candidate, const Signal& kernel) const
  {
    const auto [gram, match] = this->Project(others, candidate, kernel);
    return match(0) * std::abs(match(0)) / std::max(gram(0, 0), this->Ridge(candidate)) /
      this->Variance;
  }

  /// Gauss-Newton steps on the logarithms of delay and width.
  void Refine(const Solution& others, int candidate, Link& link) const
  {
    constexpr double Nudge = 0.01;
    for (int step = 0; step < 5; ++step)
    {
      const Shape shape = link.Shape;
      Eigen::MatrixXf kernels(this->Grid.Lags + 1, 3);
      kernels << this->Grid.Kernel(shape),
        this->Grid.Kernel({ shape.Delay * (1 + Nudge), shape.Width }),
        this->Grid.Kernel({ shape.Delay, shape.Width * (1 + Nudge) });
      kernels.rightCols(2) = (kernels.rightCols(2).colwise() - kernels.col(0)).eval() / Nudge;
      auto [gram, match] = this->Project(others, candidate, kernels);
      gram.diagonal().tail(2).array() += 1e-4 * gram(0, 0);
      const Eigen::Vector3d weights = Eigen::Matrix3d(gram).inverse() * match;
      if (!(weights(0) > 0 && weights.dot(match) / this->Variance > link.Evidence + 0.5))
      {
        return;
      }
      Eigen::Array2d move = (weights.tail(2) / weights(0)).array().max(-0.7).min(0.7);
      const double before = link.Evidence;
      for (int attempt = 0; attempt < 2 && link.Evidence == before; ++attempt, move /= 3)
      {
        const Shape moved =
          this->Grid.Clamp({ shape.Delay * std::exp(move(0)), shape.Width * std::exp(move(1)) });
        const Signal kernel = this->Grid.Kernel(moved);
        const double evidence = this->Evidence(others, candidate, kernel);
        if (evidence > before)
        {
          link = { link.Source, moved, kernel, 0, evidence, link.LogOdds };
        }
      }
      if (link.Evidence < before + 3)
      {
        return;
      }
    }
  }

  Signal MeanKernel(const Scan& scan, int candidate) const
  {
    const Signal weights = scan.ShapeShare.col(candidate) * scan.Gain.col(candidate);
    return this->Grid.Kernels.transpose() * weights;
  }

  Link Propose(const Solution& others, const Scan& scan, int candidate) const
  {
    Link link;
    Index likeliest = 0;
    scan.ShapeShare.col(candidate).maxCoeff(&likeliest);
    link.Shape = this->Grid.Shapes[likeliest];
    link.Kernel = this->MeanKernel(scan, candidate);
    link.Kernel = (link.Kernel.array() > 1e-3F * link.Kernel.maxCoeff()).select(link.Kernel, 0);
    link.Kernel /= link.Kernel.sum();
    link.LogOdds = scan.LogOdds(candidate);
    link.Evidence = this->Evidence(others, candidate, link.Kernel);
    return link;
  }

  /// Fills `slot`, which may be a new one, with the best link given the others, or drops it.
  /// Returns whether the set of sources changed.
  bool Revisit(Index slot)
  {
    const bool isNew = slot == static_cast<Index>(this->Terms.size());
    const Solution others = this->SolveWithout(slot);
    const Scan scan = this->ScanGiven(others);
    int best = 0;
    if (!(scan.LogOdds.maxCoeff(&best) > Knob("keep", 0) - (isNew ? 0 : 0.3)))
    {
      if (!isNew)
      {
        this->Terms.erase(this->Terms.begin() + slot);
      }
      return !isNew;
    }
    Link link = this->Propose(others, scan, best);
    const bool sameSource = !isNew && this->Terms[slot].Candidate == best;
    const bool sharp = link.Evidence > Knob("sharp", 100);
    if (sameSource)
    {
      Link& old = this->Terms[slot].Link;
      old.LogOdds = link.LogOdds;
      old.Evidence = this->Evidence(others, best, old.Kernel);
      if (sharp && old.Evidence > link.Evidence)
      {
        link = old;
      }
    }
    if (sharp)
    {
      this->Refine(others, best, link);
    }
    if (sameSource)
    {
      const Signal& old = this->Terms[slot].Link.Kernel;
      if (link.Evidence * (link.Kernel - old).squaredNorm() < Knob("same", 0.3) * old.squaredNorm())
      {
        return false;
      }
    }
    this->Terms.resize(this->Terms.size() + isNew);
    this->Terms[slot] = this->MakeTerm(best, link);
    this->UpdateVariance();
    return !sameSource;
  }

  /// Adds up how the model changes, on average, when each slot and a new one is left open.
  void Average()
  {
    const Index count = this->Terms.size(), candidates = this->Fit.Candidates.size();
    const Solution all = this->SolveWithout(-1);
    Eigen::MatrixXf likeliest = Eigen::MatrixXf::Zero(this->Grid.Lags + 1, candidates);
    this->Fit.Links.clear();
    for (Index t = 0; t < count; ++t)
    {
      Link link = this->Terms[t].Link;
      link.Gain = all.Gains(t);
      link.Evidence = std::pow(link.Gain, 2) / all.Whitening.col(t).squaredNorm() / this->Variance;
      likeliest.col(this->Terms[t].Candidate) = link.Gain * link.Kernel;
      if (link.Gain > 0)
      {
        this->Fit.Links.push_back(link);
      }
    }
    this->Fit.MeanKernels = likeliest;
    this->Fit.Probability = Eigen::ArrayXf::Zero(candidates);
    for (Index slot = 0; slot <= count; ++slot)
    {
      if (slot<count&& this->Terms[slot].Link.LogOdds> 30)
      {
        this->Fit.Probability(this->Terms[slot].Candidate) = 1;
        continue;
      }
      const Solution others = this->SolveWithout(slot);
      const Scan scan = this->ScanGiven(others);
      const float top = std::max(scan.LogOdds.maxCoeff(), 0.0F);
      Eigen::ArrayXf share = (scan.LogOdds - top).max(-50).exp();
      if (slot < count)
      {
        share /= share.sum() + std::exp(-top);
      }
      else
      {
        this->Fit.Decoy = scan.Decoy;
        share /= share + std::exp(-top) + Knob("compete", 0.3) * (share.sum() - share);
      }
      this->Fit.Probability += share;
      Vector shared = Vector::Zero(others.Terms.size());
      for (Index c = 0; c < candidates; ++c)
      {
        if (share(c) > 0.01)
        {
          const Signal kernel = share(c) * this->MeanKernel(scan, c);
          this->Fit.MeanKernels.col(c) += kernel;
          for (Index a = 0; a < shared.size(); ++a)
          {
            shared(a) += kernel.dot(others.Terms[a]->LagOverlap.col(c));
          }
        }
      }
      const Vector gains = others.Gains -
        others.Whitening.transpose().lazyProduct(others.Whitening.lazyProduct(shared).eval());
      for (Index a = 0; a < gains.size(); ++a)
      {
        this->Fit.MeanKernels.col(others.Terms[a]->Candidate) +=
          gains(a) * others.Terms[a]->Link.Kernel;
      }
      this->Fit.MeanKernels -= likeliest;
    }
    this->Fit.MeanKernels = this->Fit.MeanKernels.cwiseMax(0);
    this->Fit.Probability = this->Fit.Probability.min(1);
  }

  const Regression& Problem;
  const ShapeGrid& Grid;
  const LinkPrior& Prior;
  TargetFit& Fit;
  Eigen::MatrixXf GridMatch;

  /// The sampling variance of a mean product with a regressor of unit norm.
  double Variance;
  std::vector<Term> Terms;
};

} // namespace

void SearchKernels(
  const Regression& regression, const ShapeGrid& grid, const LinkPrior& prior, TargetFit& fit)
{
  if (fit.Candidates.empty())
  {
    return;
  }
  Search(regression, grid, prior, fit).Run();
}

Eigen::ArrayXf ScreenSources(
  const Regression& regression, const ShapeGrid& grid, const LinkPrior& prior)
{
  TargetFit none;
  none.Candidates.resize(regression.Match.cols());
  return Search(regression, grid, prior, none).Screen();
}

} // namespace multiscale
