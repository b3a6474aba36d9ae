// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "ArrayNames.h"
#include "Solver/Respond/Breakthrough.h"
#include "Solver/Respond/Respond.h"

#include <vtkSmartPointer.h>

class vtkPolyData;

namespace multiscale
{

/// The model's sites, and its drawn edges for the eye to follow.
vtkSmartPointer<vtkPolyData> MakeSiteNetwork(const Model& model);

/// The same with the numbers of the sites' curves that do not vary in time.
vtkSmartPointer<vtkPolyData> MakeResponseMap(
  const Model& model, const std::vector<Breakthrough>& curves);

/// Shares what the graph knows and its model does not: the units, the coordinate system and, if it
/// is the whole local graph, the sites' other names.
void AddNotes(vtkPolyData* graph, vtkPolyData* map);

/// Adds `name`, Lower and Upper at one step. Without bands, all three are the same.
void AddResponseStep(
  const Response& response, Index step, vtkPolyData* map, const char* name = arrays::Response);

/// The local graph's point array of that name. Empty for "None". Throws Error if it is missing.
Vector ReadDischarge(vtkPolyData* graph, const std::string& name, Index sites);

/// `observer` is the site that all curves belong to, or -1 if each belongs to its own.
void AddMassRecovered(
  const std::vector<Breakthrough>& curves, const Vector& discharge, int observer, vtkPolyData* map);

} // namespace multiscale
