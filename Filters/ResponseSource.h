// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Respond/Respond.h"

#include <utility>

class vtkDataObject;
class vtkStringArray;

namespace multiscale
{

/// Fills the list for a panel, whose default is its first entry: the site `first`, then all others.
void ListSites(std::vector<std::string> names, int first, vtkStringArray* list);

/// The number of the site with this name. Throws Error, with some names that exist.
int FindSite(const std::vector<std::string>& names, const std::string& name);

/// The site of a local graph, or the component of a global one, that `selection` picks. Throws
/// Error unless it picks just one.
std::pair<SourceKind, int> SelectedSource(
  const Model& model, vtkDataObject* graph, vtkDataObject* selection);

} // namespace multiscale
