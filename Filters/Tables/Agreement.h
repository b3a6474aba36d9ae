// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Filters/Tables/SeriesFile.h"

namespace multiscale
{

/// What the times of all files mean. Dates in different zones are converted to UTC. Throws Error.
TimeBase AgreeOnTimes(std::vector<SeriesFile>& files, ReadReport& report);

/// Throws Error if files plainly give different quantities, and warns if they may.
void AgreeOnQuantity(const std::vector<SeriesFile>& files, ReadReport& report);

} // namespace multiscale
