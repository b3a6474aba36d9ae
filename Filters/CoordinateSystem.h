// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include <string>

class OGRSpatialReference;
class vtkFieldData;

namespace multiscale
{

/// Reads a code such as EPSG:25832, WKT or a PROJ string, and opens no file and no address. Throws
/// Error if it is none of these, or does not suit the kind of positions.
OGRSpatialReference ParseCoordinateSystem(const std::string& text, bool geographic);

/// Notes both in the field data of sites. Either may be empty. Throws Error if they disagree.
void StateCoordinates(
  const std::string& system, const std::string& lengthUnit, vtkFieldData* fields);

} // namespace multiscale
