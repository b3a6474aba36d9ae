// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Model/Model.h"

#include <vector>

namespace multiscale
{

/// All nodes, each after the sources that act on it at lag 0. Throws Error if those form a cycle.
std::vector<int> SameStepOrder(const Network& network);

/// Throws Error unless the sizes of all parts agree, every index is in range and the dynamics are
/// finite. A model that passes is safe to hand to any function of the solver.
void Validate(const Model& model);

} // namespace multiscale
