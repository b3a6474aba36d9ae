// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Model/Model.h"

#include <vtkType.h>

class vtkDataObject;
class vtkFieldData;

namespace multiscale
{

namespace arrays
{
constexpr const char* Model = "MultiscaleModel"; ///< Field data: the bytes of EncodeModel.
constexpr const char* TimeStep = "TimeStep";     ///< Field data.
} // namespace arrays

/// Adds the model, with its time step, its time unit and whether it is geographic. A shallow copy
/// of `fields` lets a second graph share them.
void AttachModel(const Model& model, vtkFieldData* fields);

/// The model of a graph. Throws Error if it carries none, or a damaged one.
Model ReadModel(vtkDataObject* graph);

/// A number that changes whenever ReadModel would give another result, so that callers can keep
/// theirs. Throws Error if the graph carries no model.
vtkMTimeType ModelStamp(vtkDataObject* graph);

} // namespace multiscale
