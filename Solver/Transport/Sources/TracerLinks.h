// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Transport/LinkSearch.h"

#include <optional>

namespace multiscale
{

/// The links of a tracer test, or nothing if the record is none.
std::optional<FoundLinks> FindTracerLinks(const LinkSearch& search);

} // namespace multiscale
