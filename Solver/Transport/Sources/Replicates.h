// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Transport/Sources/SourceSearch.h"

namespace multiscale
{

/// The fit as a model of all sites of the record, with `replicates` draws from its posterior.
SourceModel ModelOf(const SourceSearch& fit, const SampleReader& reader, int replicates, int seed);

} // namespace multiscale
