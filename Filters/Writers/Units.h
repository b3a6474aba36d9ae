// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include <string>

class vtkFieldData;

namespace multiscale
{

/// The unit of a point or cell array of this plugin's filters, by its name and the field data.
/// Empty for a pure number, and where it is unknown.
std::string UnitOfArray(const std::string& name, vtkFieldData* fields);

/// The same for a table, whose columns may be named after sites.
std::string UnitOfColumn(const std::string& name, vtkFieldData* fields);

} // namespace multiscale
