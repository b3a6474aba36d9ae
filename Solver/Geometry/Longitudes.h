// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Core/Types.h"

namespace multiscale
{

/// Geographic positions that a flat map shows in one piece. A network that lies across the end of
/// its range of longitudes is moved by whole turns: 359 and 1 become -1 and 1, and 179 and -179
/// become 179 and 181. Any other stays as it is, as does one that spans half the Earth.
Points InOnePiece(Points positions);

} // namespace multiscale
