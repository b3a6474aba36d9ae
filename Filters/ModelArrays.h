// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "ArrayNames.h"
#include "Solver/Model/Model.h"

#include <vtkType.h>

class vtkDataObject;

namespace multiscale
{

/// Adds the model, with its time step, its time unit and whether it is geographic. A shallow copy
/// of `fields` lets a second graph share them.
void AttachModel(const Model& model, vtkFieldData* fields);

/// The model of a graph. Throws Error if it carries none, or a damaged one.
Model ReadModel(vtkDataObject* graph);

/// A number that changes whenever ReadModel would give another result, so that callers can keep
/// theirs. Throws Error if the graph carries no model.
vtkMTimeType ModelStamp(vtkDataObject* graph);

} // namespace multiscale
