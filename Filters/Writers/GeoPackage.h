// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include <string>

class vtkPolyData;

namespace multiscale
{

/// The bytes of a GeoPackage with the points as the layer "wells" and the lines as "edges", in the
/// coordinate system and with the units of the field data. Throws Error.
std::string AsGeoPackage(vtkPolyData* map);

} // namespace multiscale
