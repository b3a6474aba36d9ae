// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Core/Types.h"

namespace multiscale
{

/// How tracer gets from one place to another, in continuous time: an inverse Gaussian of travel
/// times, after which a share of the tracer is held for an exponential time in a storage zone.
struct Passage
{
  double Gain = 0;
  double Delay = 1;   ///< The inverse Gaussian's mean.
  double Width = 0.3; ///< Its standard deviation over its mean.
  double TailShare = 0;
  double TailTime = 1;

  /// Of all travel times, those in the tail included.
  double Mean() const { return this->Delay + this->TailShare * this->TailTime; }
  double Spread() const;

  /// The same passage, with its times counted in steps of this length.
  Passage InStepsOf(double step) const;
};

template <typename Archive>
void Fields(Archive& archive, Passage& passage)
{
  archive(passage.Gain, passage.Delay, passage.Width, passage.TailShare, passage.TailTime);
}

/// A passage of unit gain as weights at the lags from First on. They are exact for an input that
/// is linear between steps.
struct Taps
{
  /// The weights, then their derivatives by the logarithms of Delay and Width, by TailShare and by
  /// the logarithm of TailTime.
  Eigen::MatrixXf Columns;
  Index First = 0;
};

constexpr int TermsWithoutTail = 3;
constexpr int TermsWithTail = 5;

/// The first `terms` columns, up to `lastLag` at most.
Taps TapsOf(const Passage& passage, int terms, Index lastLag);

/// The weights from lag 0, with the gain, up to `lastLag` at most.
Vector KernelOf(const Passage& passage, Index lastLag);

/// The times before and after which next to nothing arrives.
Eigen::Array2d ArrivalSpan(const Passage& passage);

} // namespace multiscale
