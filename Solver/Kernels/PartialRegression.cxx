// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Kernels/PartialRegression.h"

#include <Eigen/Cholesky>

namespace multiscale
{

PartialRegression::PartialRegression(
  const Regression& whole, const ShapeGrid& grid, int nuisances, const Eigen::MatrixXf& kernels)
  : Whole(whole)
  , KernelCount(kernels.cols())
{
  const Index lags = whole.Match.rows(), all = whole.Match.cols(), kept = all - nuisances;
  const Index count = nuisances * kernels.cols();
  Matrix gram(count, count);
  Eigen::MatrixXf shared(lags * kept, count);
  for (Index m = 0; m < count; ++m)
  {
    const Eigen::MatrixXf overlap =
      whole.Overlap(kept + m / kernels.cols(), kernels.col(m % kernels.cols()), 0, all);
    shared.col(m) = overlap.leftCols(kept).reshaped();
    gram.col(m) =
      (kernels.transpose() * overlap.rightCols(nuisances)).eval().reshaped().cast<double>();
  }
  gram.diagonal() = 1.001 * gram.diagonal().array() + 1e-12;
  this->Whitening = gram.llt().matrixU().solve(Matrix::Identity(count, count)).cast<float>();
  this->Shared = shared * this->Whitening;
  this->Explained = this->Whitening.transpose() *
    (kernels.transpose() * whole.Match.rightCols(nuisances)).eval().reshaped();

  this->Match = whole.Match.leftCols(kept);
  this->Match.reshaped() -= this->Shared * this->Explained;
  this->Norms = whole.Norms.leftCols(kept);
  for (Index m = 0; m < count; ++m)
  {
    this->Norms -=
      (grid.Kernels * Eigen::MatrixXf::Map(this->Shared.col(m).data(), lags, kept)).cwiseAbs2();
  }
  this->Total = whole.Total - this->Explained.squaredNorm();
  this->Samples = whole.Samples;
}

Eigen::MatrixXf PartialRegression::Overlap(
  int candidate, const Signal& kernel, int other, int count) const
{
  const Index lags = kernel.size();
  Eigen::MatrixXf overlap = this->Whole.Overlap(candidate, kernel, other, count);
  const Signal weights = this->Shared.middleRows(candidate * lags, lags).transpose() * kernel;
  Signal::Map(overlap.data(), overlap.size()).noalias() -=
    this->Shared.middleRows(other * lags, count * lags) * weights;
  return overlap;
}

Eigen::MatrixXf PartialRegression::NuisanceWeights(const TargetFit& fit) const
{
  const Index lags = this->Match.rows();
  Signal left = this->Explained;
  for (const Link& link : fit.Links)
  {
    left -= link.Gain *
      (this->Shared.middleRows(PlaceOf(link.Source, fit.Candidates) * lags, lags).transpose() *
        link.Kernel);
  }
  const Signal weights = this->Whitening * left;
  return weights.reshaped(this->KernelCount, Eigen::AutoSize);
}

} // namespace multiscale
