// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/Select/Linearisation.h"

#include "Solver/Transport/Search/ShapeRefinement.h"

#include <Eigen/Cholesky>

#include <algorithm>

namespace multiscale
{
namespace
{

/// A block outlasts the noise's lags, and a hundred of them give a variance to within a seventh.
constexpr Index ShortestBlock = 2 * NoiseOrder;
constexpr Index FewestBlocks = 4;
constexpr Index MostBlocks = 100;

/// From a kernel and its derivatives (columns).
Matrix SlopesOfMoments(const Eigen::MatrixXf& kernels)
{
  constexpr float Nudge = 0.01F;
  const KernelMoments fitted = Moments(kernels.col(0).cast<double>());
  Matrix slopes(2, kernels.cols() - 1);
  for (Index k = 1; k < kernels.cols(); ++k)
  {
    const KernelMoments moved = Moments((kernels.col(0) - Nudge * kernels.col(k)).cast<double>());
    slopes.col(k - 1) << (fitted.Delay - moved.Delay) / (fitted.Delay + 1e-9) / Nudge,
      (fitted.Spread - moved.Spread) / (fitted.Spread + Nudge) / Nudge;
  }
  return slopes;
}

double Variance(const Signal& weighted, const Signal& weights)
{
  return weighted.squaredNorm() / (weights.sum() + 1e-20) + 1e-20;
}

} // namespace

Expansion Expansion::Profile(Index count) const
{
  const Index others = this->Curvature.rows() - count;
  if (others == 0)
  {
    return *this;
  }
  const Matrix shared = this->Curvature.bottomLeftCorner(others, count);
  const Matrix gram =
    this->Curvature.bottomRightCorner(others, others) + Matrix::Identity(others, others);
  const Matrix mimic = gram.ldlt().solve(shared).transpose();
  return { this->Curvature.topLeftCorner(count, count) - mimic.lazyProduct(shared),
    this->Gradients.topRows(count) -
      mimic.cast<float>().lazyProduct(this->Gradients.bottomRows(others)),
    this->MomentSlopes };
}

Linearisation::Linearisation(const Residuals& residuals)
  : Left(residuals)
{
}

void Linearisation::AddLinks(
  const SiteSeries& sources, const std::vector<Link>& links, const ShapeGrid& grid)
{
  for (const Link& link : links)
  {
    const Eigen::MatrixXf kernels = grid.KernelAndSlopes(link.Shape, FreeShapeNumbers(link.Shape));
    const Signal source = ZeroFilled(Centred(sources[link.Source]));
    this->Add(source, link.Kernel);
    for (Index number = 1; number < kernels.cols(); ++number)
    {
      this->Add(source, link.Gain * kernels.col(number));
    }
    this->MomentSlopes.push_back(SlopesOfMoments(kernels));
  }
}

void Linearisation::Add(const SignalView& source, const Signal& kernel)
{
  Signal& regressor = this->Regressors.emplace_back(Signal::Zero(source.size()));
  AddFiltered(source, Convolve(kernel, this->Left.Taps), regressor);
  if (this->Left.WhitenAroundGaps)
  {
    regressor = ZeroFilled(this->Left.WhitenAroundGaps(regressor));
  }
}

void Linearisation::AddNoiseLags()
{
  const Index steps = this->Left.Noise.size();
  for (Index lag = 1; lag < std::min(this->Left.Taps.size(), steps); ++lag)
  {
    this->Regressors.emplace_back(Signal::Zero(steps)).tail(steps - lag) =
      ZeroFilled(this->Left.Noise.head(steps - lag));
  }
}

Expansion Linearisation::Expand() const
{
  const Index count = this->Regressors.size();
  const double variance = Variance(this->Left.Scores, this->Left.Weights);
  Expansion expansion{ Matrix(count, count), {}, this->MomentSlopes };
  for (Index a = 0; a < count; ++a)
  {
    const Signal weighted = this->Regressors[a].cwiseProduct(this->Left.Weights);
    for (Index b = 0; b <= a; ++b)
    {
      expansion.Curvature(a, b) = expansion.Curvature(b, a) =
        weighted.dot(this->Regressors[b]) / variance;
    }
    const Vector gradients = this->Products(this->Regressors[a], this->Left.Scores) / variance;
    expansion.Gradients.conservativeResize(count, gradients.size());
    expansion.Gradients.row(a) = gradients.cast<float>();
  }
  // Single precision leaves about this much doubt.
  expansion.Curvature.diagonal() *= 1 + 1e-5;
  return expansion;
}

Vector Linearisation::Contributions(Index parameter, double value) const
{
  const Signal term = value * this->Regressors[parameter];
  const Signal& weights = this->Left.Weights;
  return this->Products(term.cwiseProduct(weights), term + 2 * this->Left.Innovations) /
    Variance(this->Left.Innovations.cwiseProduct(weights), weights);
}

Vector Linearisation::Products(const Signal& first, const Signal& second) const
{
  const Index steps = this->Left.Scores.size();
  const Index blocks = std::clamp(steps / ShortestBlock, FewestBlocks, MostBlocks);
  return Vector::NullaryExpr(blocks,
    [&](Index block)
    {
      const Index begin = block * steps / blocks, length = (block + 1) * steps / blocks - begin;
      return first.segment(begin, length).dot(second.segment(begin, length));
    });
}

} // namespace multiscale
