// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Answers/Spill.h"

class vtkDataObject;

namespace multiscale
{

/// Adds what GraphPlume needs to the field data of a response map: the spill, and the model of
/// `graph`.
void AttachSpill(const Spill& spill, vtkDataObject* graph, vtkDataObject* map);

/// Throws Error if `map` carries none.
Spill ReadSpill(vtkDataObject* map);

} // namespace multiscale
