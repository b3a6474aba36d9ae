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

/// Shares those of arrays::Inherited that `from` has.
void InheritFields(vtkFieldData* from, vtkFieldData* to);

/// Gives a table the units of `from`, and says that its curves are in that of the measurements.
void NoteCurveUnit(vtkFieldData* from, vtkFieldData* table);

} // namespace multiscale
