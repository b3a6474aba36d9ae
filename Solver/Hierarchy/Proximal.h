// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Core/Types.h"

#include <functional>

namespace multiscale
{

/// The proximal step for a row of Z: soft thresholding, then projection on the unit ball. The paper
/// prints both with minimum and maximum swapped.
void ShrinkIntoBall(Vector& row, double threshold);

/// Minimises c'Gc / 2 - b'c + penalty * |c| for a G that is diagonal, with the positive entries
/// `curvatures`. In its eigenvectors, any G is.
void ShrinkGroup(const Vector& curvatures, const Eigen::Ref<const Vector>& slope, double penalty,
  Eigen::Ref<Vector> result);

/// Replaces a point by its proximal step of the given size, and returns the penalty there.
using ProximalStep = std::function<double(Vector& point, double stepSize)>;

using LinearMap = std::function<Vector(const Vector&)>;

/// Lowers v'Gv / 2 - b'v plus a penalty, which is `startPenalty` at the given `point`, by proximal
/// steps with Nesterov's acceleration. The sum never rises. It stops after `steps`, or once a step
/// gains less than `tolerance`. `curvature` is a first guess at the norm of G.
void DescendProximally(const LinearMap& gram, double curvature, const Vector& slope,
  const ProximalStep& step, double startPenalty, int steps, double tolerance, Vector& point);

} // namespace multiscale
