// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Paper/ResidualSlopes.h"

#include "Solver/Statistics/Filtering.h"

#include <algorithm>
#include <utility>

namespace multiscale
{

ResidualSlopes::ResidualSlopes(
  const LagStatistics& statistics, int response, std::vector<int> sources, const Matrix& kernels)
  : Statistics(&statistics)
  , Response(response)
  , Sources(std::move(sources))
  , Padded((statistics.Lags() + 15) / 16 * 16)
  , Kernels(Eigen::MatrixXf::Zero(statistics.Lags(), kernels.cols()))
  , Reversed(this->Kernels)
  , AtEnds(Eigen::MatrixXf::Zero(this->Padded, 2 * statistics.Rows.size()))
  , Found(kernels.cols())
{
  for (Index place = 0; place < kernels.cols(); ++place)
  {
    this->SetKernel(place, kernels.col(place));
  }
}

void ResidualSlopes::SetKernel(Index place, const Eigen::Ref<const Vector>& kernel)
{
  Signal change = Signal::Zero(kernel.size() + this->Padded);
  change.head(kernel.size()) = kernel.cast<float>() - this->Kernels.col(place);
  this->Kernels.col(place) = kernel.cast<float>();
  this->Reversed.col(place) = this->Kernels.col(place).reverse();
  const Eigen::MatrixXf& ends = this->Statistics->Ends[this->Sources[place]];
  for (Index end = 0; end < ends.cols(); ++end)
  {
    AddSlidingProducts(change.data(), ends.col(end), this->AtEnds.col(end));
  }
}

Eigen::VectorXf ResidualSlopes::OnSource(Index place)
{
  if (this->Found[place].empty())
  {
    this->Found[place] = this->Find(this->Sources[place]);
  }
  return this->On(this->Sources[place], this->Found[place]);
}

Eigen::VectorXf ResidualSlopes::On(int series) const
{
  return this->On(series, this->Find(series));
}

std::vector<const float*> ResidualSlopes::Find(int series) const
{
  std::vector<const float*> products(this->Sources.size());
  std::transform(this->Sources.begin(), this->Sources.end(), products.begin(),
    [&](int source)
    { return &this->Statistics->Sums(1, this->Statistics->PairIndex(source, series)); });
  return products;
}

Eigen::VectorXf ResidualSlopes::On(int series, const std::vector<const float*>& products) const
{
  const Index lags = this->Kernels.rows();
  // A pair is stored in one order. The other one gives its sums in reverse.
  Signal forward = Signal::Zero(this->Padded), backward = forward;
  for (std::size_t s = 0; s < products.size(); ++s)
  {
    const bool inOrder = this->Sources[s] <= series;
    AddSlidingProducts(
      products[s], (inOrder ? this->Reversed : this->Kernels).col(s), inOrder ? forward : backward);
  }

  // A step along a diagonal takes in a row before each stretch and drops its last row.
  const Eigen::MatrixXf& ends = this->Statistics->Ends[series];
  Signal past = Signal::Zero(lags + this->Padded), taps(lags);
  for (Index end = 0; end < ends.cols(); ++end)
  {
    past.segment(lags - 1, lags) = ends.col(end);
    taps = (end % 2 == 0 ? 1 : -1) * this->AtEnds.col(end).head(lags).reverse();
    AddSlidingProducts(past.data(), taps, forward);
  }
  return this->Statistics->Slope(this->Response, series) -
    (forward.head(lags) + backward.head(lags).reverse()) / this->Statistics->Samples();
}

} // namespace multiscale
