// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Field/SourceModel.h"
#include "Solver/Model/Model.h"

namespace multiscale
{

/// The model's sources. If it has none it throws Error, which says that it cannot `job`.
const SourceModel& RequireSources(const Model& model, const char* job);

/// The same, for a job that needs the flow field too.
const SourceModel& RequireField(const Model& model, const char* job);

} // namespace multiscale
