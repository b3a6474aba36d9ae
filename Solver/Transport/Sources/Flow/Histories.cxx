// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/Sources/Flow/Histories.h"

#include "Solver/Statistics/Quantile.h"

#include <Eigen/SparseCholesky>

#include <algorithm>
#include <cmath>

namespace multiscale
{
namespace
{

/// Knots lie so far apart that a kernel spans at most so many, and a history has at most so many.
constexpr double MostLags = 60;
constexpr double MostKnots = 2000;

/// Of finding the knots that must be held at zero, and the changes that are jumps.
constexpr int Passes = 3;

/// The usual square of a change between knots is at least this share of the history's mean square.
constexpr double LeastChange = 1e-3;

/// How firmly a negative knot is pulled to zero. The others are pulled as faintly, which keeps the
/// equations regular.
constexpr double HoldAtZero = 5e3;

/// The normal equations of all inferred histories, linear between knots. Unknowns are in the order
/// of time, so the matrix is a band.
class Deconvolution
{
public:
  Deconvolution(std::vector<int> slots, Index count, Index stride, Index lags, Index lastStep)
    : Stride(stride)
    , Lags(lags)
    , Knots(lags + lastStep / stride + 2)
    , Slots(std::move(slots))
    , Count(count)
    , Band(Matrix::Zero((lags + 1) * count, this->Knots * count))
    , Target(Vector::Zero(this->Band.cols()))
  {
  }

  void Add(const CurveFit& fit, const std::vector<Input>& inputs)
  {
    const Curve& curve = *fit.Data;
    Eigen::ArrayXd rest = curve.Values - fit.Background;
    Matrix taps = Matrix::Zero(this->Count, this->Lags + 1); // The longest lag first.
    for (const Feed& feed : fit.Feeds)
    {
      if (const int slot = this->Slots[feed.Prior.Source]; slot < 0)
      {
        rest -= inputs[feed.Prior.Source].Given.Arriving(feed.Way, curve.Times).array();
      }
      else
      {
        Passage way = feed.Way.InStepsOf(this->Stride);
        // Sharing the samples between knots blurs them, so the kernel is blurred as much.
        way.Width = std::hypot(
          way.Width, std::sqrt((1 - std::pow(this->Stride, -2)) / 6) / std::max(way.Delay, 1.0));
        const Vector kernel = KernelOf(way, this->Lags);
        taps.row(slot).tail(kernel.size()) = kernel.reverse();
      }
    }
    const Vector whole = taps.reshaped();
    const auto shows = [least = 1e-3 * whole.maxCoeff()](double tap) { return tap > least; };
    const Index first = std::find_if(whole.begin(), whole.end(), shows) - whole.begin();
    Index length = whole.size() - first;
    for (; length > 0 && !shows(whole(first + length - 1)); --length)
    {
    }
    const Vector row = whole.segment(first, length);

    Eigen::ArrayX2d lumped = Eigen::ArrayX2d::Zero(this->Knots - this->Lags, 2);
    for (Index sample = 0; sample < curve.Size(); ++sample)
    {
      const double place = curve.Times(sample) / this->Stride;
      const auto knot = static_cast<Index>(place);
      const Eigen::Array<double, 1, 2> both(
        fit.Weights(sample), fit.Weights(sample) * rest(sample));
      lumped.row(knot) += (knot + 1 - place) * both;
      lumped.row(knot + 1) += (place - knot) * both;
    }
    for (Index knot = 0; knot < lumped.rows(); ++knot)
    {
      const Index at = knot * this->Count + first;
      this->Target.segment(at, length) += lumped(knot, 1) * row;
      for (Index column = 0; column < length && lumped(knot, 0) > 0; ++column)
      {
        this->Band.col(at + column).head(length - column) +=
          lumped(knot, 0) * row(column) * row.tail(length - column);
      }
    }
  }

  /// `histories` has a row per source and a column per knot.
  void Solve(Matrix& histories) const
  {
    for (int pass = 0; pass < Passes; ++pass)
    {
      Matrix band = this->Band;
      for (Index slot = 0; slot < this->Count; ++slot)
      {
        const Eigen::ArrayXd values = histories.row(slot);
        const Eigen::ArrayXd changes =
          (values.tail(this->Knots - 1) - values.head(this->Knots - 1)).square();
        const double size = values.square().mean() + 1e-12;
        const double usual = changes.tail(this->Knots - this->Lags - 1).mean() + LeastChange * size;
        for (Index knot = 0; knot < this->Knots; ++knot)
        {
          const Index at = knot * this->Count + slot;
          band(0, at) += (values(knot) < 0 ? HoldAtZero : 1 / HoldAtZero) / size;
          if (knot + 1 < this->Knots)
          {
            // A Student distribution of the changes lets a leak begin at once.
            const double stiffness = 2 / (usual + changes(knot));
            band(0, at) += stiffness;
            band(0, at + this->Count) += stiffness;
            band(this->Count, at) -= stiffness;
          }
        }
      }
      histories.reshaped() = SolveBand(band, this->Target);
    }
    histories = histories.cwiseMax(0);
  }

  Index Stride;
  Index Lags;
  Index Knots;

private:
  static Vector SolveBand(const Matrix& band, const Vector& target)
  {
    Eigen::SparseMatrix<double> matrix(band.cols(), band.cols());
    matrix.reserve(band.size());
    for (Index column = 0; column < band.cols(); ++column)
    {
      matrix.startVec(column);
      for (Index below = 0; below < std::min(band.rows(), band.cols() - column); ++below)
      {
        matrix.insertBack(column + below, column) = band(below, column);
      }
    }
    matrix.finalize();
    return Eigen::SimplicialLDLT<decltype(matrix), Eigen::Lower, Eigen::NaturalOrdering<int>>(
      matrix)
      .solve(target);
  }

  std::vector<int> Slots; ///< Each source's number among the inferred ones, or -1.
  Index Count;
  Matrix Band; ///< Each column of the lower triangle, from its diagonal down.
  Vector Target;
};

} // namespace

void FitHistories(std::vector<Source>& sources, const std::vector<CurveFit>& fits,
  const std::vector<Input>& inputs, Index lastStep)
{
  std::vector<int> slots;
  slots.reserve(sources.size());
  Index count = 0;
  for (const Source& source : sources)
  {
    slots.push_back(source.Known == Source::Kind::Inferred ? count++ : -1);
  }
  std::vector<double> reaches{ 1 };
  for (const CurveFit& fit : fits)
  {
    for (const Feed& feed : fit.Feeds)
    {
      if (slots[feed.Prior.Source] >= 0 && feed.Way.Gain > feed.Faint)
      {
        reaches.push_back(feed.Way.Mean() + 3 * feed.Way.Spread());
      }
    }
  }
  if (count == 0)
  {
    return;
  }
  const double reach = std::min(1.3 * Quantile(reaches, 0.9), 3.0 * lastStep);
  const Index stride = std::ceil(std::max(reach / MostLags, lastStep / MostKnots));
  Deconvolution problem(slots, count, stride, std::ceil(reach / stride), lastStep);
  for (const CurveFit& fit : fits)
  {
    if (!fit.HasOwnInput)
    {
      problem.Add(fit, inputs);
    }
  }

  const Index first = -problem.Lags * stride;
  Matrix histories(count, problem.Knots);
  for (std::size_t item = 0; item < sources.size(); ++item)
  {
    const Source& source = sources[item];
    for (Index knot = 0; slots[item] >= 0 && knot < problem.Knots; ++knot)
    {
      const Index step =
        std::clamp<Index>(first + knot * stride - source.First, 0, source.Values.size() - 1);
      histories(slots[item], knot) = source.Values(step);
    }
  }
  problem.Solve(histories);
  for (std::size_t item = 0; item < sources.size(); ++item)
  {
    if (const int slot = slots[item]; slot >= 0)
    {
      sources[item].First = first;
      sources[item].Values = Vector::NullaryExpr(lastStep + 1 - first,
        [&](Index step)
        {
          const Index knot = step / stride;
          const double share = static_cast<double>(step - knot * stride) / stride;
          return (1 - share) * histories(slot, knot) + share * histories(slot, knot + 1);
        });
    }
  }
}

} // namespace multiscale
