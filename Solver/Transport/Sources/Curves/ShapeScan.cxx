// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/Sources/Curves/ShapeScan.h"

#include <algorithm>
#include <cmath>

namespace multiscale
{
namespace
{

/// Delays from Shortest on, each Ratio times the last. Neighbouring kernels overlap by about 0.85.
struct Ladder
{
  double Width;
  double Shortest;
  double Ratio;
};
constexpr std::array<Ladder, 4> Ladders{ { { 0.035, 15, 1.05 }, { 0.12, 4, 1.15 },
  { 0.33, 1, 1.35 }, { 0.8, 0.15, 1.8 } } };

} // namespace

Input::Input(const Vector& values, Index first, Index last, bool inChannel)
  : Given(values, first)
  , Doubt(std::max(values(0) - values.minCoeff(), 0.0))
{
  std::vector<std::vector<Eigen::MatrixXf>> curves;
  for (std::size_t item = inChannel ? 0 : 1; item < Ladders.size(); ++item)
  {
    const Ladder& ladder = Ladders[item];
    for (Passage shape{ 1, ladder.Shortest, ladder.Width }; shape.Delay < last - first;
         shape.Delay *= ladder.Ratio)
    {
      CoarseCurves delivered = this->Given.Deliver(shape, 1, 0, last);
      curves.resize(std::max<std::size_t>(curves.size(), delivered.Level + 1));
      this->Levels.resize(curves.size());
      this->Levels[delivered.Level].Passages.push_back(shape);
      curves[delivered.Level].push_back(std::move(delivered.Values));
    }
  }
  for (std::size_t level = 0; level < curves.size(); ++level)
  {
    Eigen::MatrixXf& all = this->Levels[level].Curves;
    all.resize((last >> level) + 2, curves[level].size());
    std::copy(curves[level].begin(), curves[level].end(), all.colwise().begin());
  }
}

ShapeScan::ShapeScan(
  const Eigen::ArrayXd& times, const Eigen::ArrayXd& weights, const Eigen::ArrayXd& residuals)
  : Times(times)
  , Weights(weights)
{
  const Eigen::ArrayXd centred = residuals - (weights * residuals).sum() / weights.sum();
  this->Weighted = weights * centred;
  this->Total = (this->Weighted * centred).sum();
}

const Eigen::MatrixX2f& ShapeScan::OnLevel(std::size_t level, Index rows)
{
  this->Levels.resize(std::max(this->Levels.size(), level + 1));
  Eigen::MatrixX2f& sums = this->Levels[level];
  if (sums.rows() != rows)
  {
    sums.setZero(rows, 2);
    const double pace = std::ldexp(1.0, -static_cast<int>(level));
    for (Index sample = 0; sample < this->Times.size(); ++sample)
    {
      const double place = this->Times(sample) * pace;
      const auto row = static_cast<Index>(place);
      const Eigen::RowVector2f both(this->Weights(sample), this->Weighted(sample));
      sums.row(row) += static_cast<float>(row + 1 - place) * both;
      sums.row(row + 1) += static_cast<float>(place - row) * both;
    }
  }
  return sums;
}

std::vector<ShapeScan::Match> ShapeScan::Matches(const Input& input)
{
  std::vector<Match> matches;
  const double weight = this->Weights.sum();
  for (std::size_t level = 0; level < input.Levels.size(); ++level)
  {
    const auto& [passages, curves] = input.Levels[level];
    const Eigen::MatrixX2f& sums = this->OnLevel(level, curves.rows());
    for (Index shape = 0; shape < curves.cols(); ++shape)
    {
      const auto curve = curves.col(shape);
      const double square = curve.cwiseAbs2().dot(sums.col(0)), sum = curve.dot(sums.col(0));
      // The margin covers the rounding of a curve that hardly varies.
      const double norm = 1.0001 * square - sum * sum / weight + 1e-30;
      matches.push_back({ passages[shape], curve.dot(sums.col(1)), norm });
    }
  }
  return matches;
}

} // namespace multiscale
