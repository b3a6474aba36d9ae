// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Prepare/Prepare.h"

namespace multiscale
{

/// Centres each series on its rows from `first` on, and leaves those before as they are.
void CentreFrom(Index first, Series& values);

/// The record from row `first` on, standardised again, with its own Mean and Scale. All ranks must
/// call it together.
PreparedRecord Settled(const PreparedRecord& record, Index first);

/// Series fitted to a settled record, with zeros in front so that they have `steps` rows again.
Series Unsettled(const Series& series, Index steps);

} // namespace multiscale
