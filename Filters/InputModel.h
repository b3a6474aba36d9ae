// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Respond/Respond.h"

#include <vtkType.h>

#include <functional>
#include <optional>

class vtkAlgorithm;
class vtkDataObject;
class vtkInformation;

namespace multiscale
{

/// The model that a filter's input carries, decoded once.
class InputModel
{
public:
  /// Throws Error if `graph` carries no model, or a damaged one.
  Responder& Of(vtkDataObject* graph);

private:
  std::optional<Responder> Decoded;
  vtkMTimeType Stamp = 0;
};

/// Brings an input up to date during a request for information, which ParaView needs for lists of
/// sites and for time steps that only the data can give. Null if nothing is connected.
vtkDataObject* UpdatedInput(vtkAlgorithm* filter, int port);

/// Runs `work` during a request for information and says whether it succeeded. Properties may still
/// be half set then, so errors and aborts wait until the request for data meets them again.
bool TryEarly(const std::function<void()>& work);

} // namespace multiscale
