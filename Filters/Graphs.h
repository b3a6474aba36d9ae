// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Model/Model.h"

class vtkPolyData;

namespace multiscale
{

/// Makes the two graphs of a model. The local one also gets the point arrays of `sites`, and both
/// get its field data.
void FillGraphs(const Model& model, vtkPolyData* sites, vtkPolyData* global, vtkPolyData* local);

} // namespace multiscale
