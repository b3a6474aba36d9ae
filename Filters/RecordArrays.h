// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "ArrayNames.h"
#include "Solver/Record.h"

#include <vtkSmartPointer.h>

#include <string>

class vtkPolyData;

namespace multiscale
{

/// One vertex per site, with the names and all field data that does not vary in time.
vtkSmartPointer<vtkPolyData> MakeSites(const Record& record);

void SetFieldText(vtkFieldData* fields, const char* name, const std::string& text);

/// Empty if there is no such text.
std::string GetFieldText(vtkFieldData* fields, const char* name);

} // namespace multiscale
