// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/Select/Linearisation.h"

namespace multiscale
{

Linearisation::Linearisation(const Residuals& residuals)
  : Left(residuals)
  , Variance(residuals.Scores.squaredNorm() / (residuals.Weights.sum() + 1e-20) + 1e-20)
{
}

void Linearisation::Add(const SignalView& source, const Signal& kernel)
{
  Signal& regressor = this->Regressors.emplace_back(Signal::Zero(source.size()));
  AddFiltered(source, Convolve(kernel, this->Left.Taps), regressor);
}

Index Linearisation::AddNoiseLags()
{
  const Index steps = this->Left.Noise.size(), order = steps > 0 ? this->Left.Taps.size() - 1 : 0;
  for (Index lag = 1; lag <= order; ++lag)
  {
    this->Regressors.emplace_back(Signal::Zero(steps)).tail(steps - lag) =
      ZeroFilled(this->Left.Noise.head(steps - lag));
  }
  return order;
}

Matrix Linearisation::Curvature() const
{
  const Index count = this->Regressors.size();
  Matrix curvature(count, count);
  for (Index a = 0; a < count; ++a)
  {
    const Signal weighted = this->Regressors[a].cwiseProduct(this->Left.Weights);
    for (Index b = 0; b <= a; ++b)
    {
      curvature(a, b) = curvature(b, a) = weighted.dot(this->Regressors[b]) / this->Variance;
    }
  }
  // Single precision leaves about this much doubt.
  curvature.diagonal() *= 1 + 1e-5;
  return curvature;
}

Matrix Linearisation::Gradients(Index blocks) const
{
  const Index steps = this->Left.Scores.size();
  return Matrix::NullaryExpr(this->Regressors.size(), blocks,
    [&](Index a, Index block)
    {
      const Index begin = block * steps / blocks, length = (block + 1) * steps / blocks - begin;
      return this->Regressors[a]
               .segment(begin, length)
               .dot(this->Left.Scores.segment(begin, length)) /
        this->Variance;
    });
}

} // namespace multiscale
