// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Model/Model.h"

class vtkDataObject;
class vtkStringArray;

namespace multiscale
{

/// Fills the list for a panel, whose default is its first entry: the site `first`, then all others.
void ListSites(std::vector<std::string> names, int first, vtkStringArray* list);

/// The number of the site with this name. Throws Error, with some names that exist.
int FindSite(const std::vector<std::string>& names, const std::string& name);

/// The site that `selection` picks, as made on the local graph or on a response map. Throws Error
/// unless it picks just one.
int SelectedSite(const Model& model, vtkDataObject* selection);

} // namespace multiscale
