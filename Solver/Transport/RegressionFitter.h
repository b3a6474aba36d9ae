// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/MethodFitter.h"
#include "Solver/Prepare/PreparedStore.h"

#include <memory>

namespace multiscale
{

/// For the Transport method. `record` gives the names that the options use, and `prepared` must be
/// SpreadInSpace. It keeps references to both.
std::unique_ptr<MethodFitter> MakeRegressionFitter(const Record& record, PreparedStore& prepared);

} // namespace multiscale
