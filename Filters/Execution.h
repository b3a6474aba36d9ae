// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Core/Monitor.h"

#include <functional>

class vtkAlgorithm;
class vtkInformation;
class vtkInformationVector;

namespace multiscale
{

/// Runs the body of a RequestData and gives its return value. An exception becomes an error
/// message, and leaves empty outputs, as does an abort. They stay until something changes.
int Execute(
  vtkAlgorithm* algorithm, vtkInformationVector* outputs, const std::function<void()>& work);

/// The same on the first of several ranks, where the graphs lie. The others do nothing.
int ExecuteOnFirstPiece(vtkAlgorithm* algorithm, vtkInformation* request,
  vtkInformationVector* outputs, const std::function<void()>& work);

/// Shows a job on the part of the algorithm's progress bar from `begin` to `end`, and answers
/// Abort when the user has asked for it.
ProgressCallback ProgressOf(vtkAlgorithm* algorithm, double begin = 0, double end = 1);

} // namespace multiscale
