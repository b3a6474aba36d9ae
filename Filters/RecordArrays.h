// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Record.h"

#include <vtkSmartPointer.h>

#include <string>

class vtkFieldData;
class vtkPolyData;

namespace multiscale
{

/// The names under which a record travels through the pipeline.
namespace arrays
{
constexpr const char* Site = "Site";             ///< Point data, text.
constexpr const char* Value = "Value";           ///< Point data.
constexpr const char* TimeUnit = "TimeUnit";     ///< Field data, text.
constexpr const char* TimeOrigin = "TimeOrigin"; ///< Field data: the date of time 0, as ISO text.
constexpr const char* Geographic = "Geographic"; ///< Field data, 0 or 1.
constexpr const char* Forcing = "Forcing";       ///< Field data, one named component per series.
} // namespace arrays

/// One vertex per site, with the names and all field data that does not vary in time.
vtkSmartPointer<vtkPolyData> MakeSites(const Record& record);

bool IsGeographic(vtkFieldData* fields);

void SetFieldText(vtkFieldData* fields, const char* name, const std::string& text);

/// Empty if there is no such text.
std::string GetFieldText(vtkFieldData* fields, const char* name);

} // namespace multiscale
