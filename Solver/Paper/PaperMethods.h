// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/MethodFitter.h"
#include "Solver/Prepare/PreparedStore.h"

#include <memory>

namespace multiscale
{

/// For Convection-Diffusion Penalty, Group LASSO and Flat VAR. `prepared` must be Gathered. It
/// keeps a reference to it.
std::unique_ptr<MethodFitter> MakePaperFitter(const Record& record, PreparedStore& prepared);

} // namespace multiscale
