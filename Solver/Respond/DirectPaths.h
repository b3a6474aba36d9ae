// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Model/Model.h"
#include "Solver/Respond/Respond.h"

#include <optional>

namespace multiscale
{

/// For a model of few sources, the network that joins one site straight to all others, or all
/// others to it. A chain of edges would count tracer once for each well that it passes. Nothing if
/// the model knows only such a chain.
std::optional<Network> DirectPaths(
  const Model& model, int site, FlowDirection direction, bool withReplicates);

} // namespace multiscale
