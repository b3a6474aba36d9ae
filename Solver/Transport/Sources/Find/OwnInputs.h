// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Core/Monitor.h"
#include "Solver/Transport/Sources/Curves/Observations.h"

namespace multiscale
{

/// Whether most sites were sampled by hand and only while a cloud passed, which leaves regression
/// nothing to work on. All ranks must call it together.
bool SampledInPassing(const SampleReader& reader);

/// Whether so many sites have an input of their own that regression among them tells who feeds
/// whom. Sites whose inputs are `known` do not count. It asks only as many sites as settle the
/// question. All ranks must call it together.
bool HaveOwnInputs(const SampleReader& reader, const std::vector<bool>& known, Monitor& monitor);

} // namespace multiscale
