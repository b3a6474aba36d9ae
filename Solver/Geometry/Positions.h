// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Core/Types.h"

namespace multiscale
{

/// The mean radius, in metres.
constexpr double EarthRadius = 6371008.8;

/// Centred Cartesian positions. Geographic ones (degrees east, degrees north, metres up) go onto
/// the Earth's sphere, in metres, with the axes of the Earth: z points to the North Pole.
Points CartesianPositions(const Points& positions, bool geographic);

} // namespace multiscale
