// SPDX-License-Identifier: BSD-3-Clause
#include "Execution.h"

#include "Interrupt.h"

#include <vtkAlgorithm.h>
#include <vtkDataObject.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkStreamingDemandDrivenPipeline.h>

#include <algorithm>
#include <new>

namespace multiscale
{
namespace
{

/// The value of AbortExecute once it has ended a run. It does not end the next, and whoever clears
/// it with the setter, as VTK expects, makes the algorithm run again.
constexpr vtkTypeBool Honoured = 2;

/// Not CheckAbort, after which VTK starts anew whenever an output is asked for. ParaView asks for
/// the next port at once.
bool IsAborted(vtkAlgorithm* algorithm)
{
  const bool hasInput =
    algorithm->GetNumberOfInputPorts() > 0 && algorithm->GetNumberOfInputConnections(0) > 0;
  return algorithm->AbortExecute || (hasInput && IsAborted(algorithm->GetInputAlgorithm()));
}

} // namespace

int Execute(
  vtkAlgorithm* algorithm, vtkInformationVector* outputs, const std::function<void()>& work)
{
  const InterruptWatch watch;
  try
  {
    work();
    // An abort that came too late must not end the next run. The setter would ask for one.
    algorithm->AbortExecute = 0;
    return 1;
  }
  catch (const Aborted&)
  {
    algorithm->AbortExecute = algorithm->AbortExecute ? Honoured : 0;
  }
  catch (const std::bad_alloc&)
  {
    vtkErrorWithObjectMacro(algorithm, "Out of memory. Use fewer sites or fewer time steps.");
  }
  catch (const std::exception& error)
  {
    vtkErrorWithObjectMacro(algorithm, << error.what());
  }
  for (int port = 0; port < outputs->GetNumberOfInformationObjects(); ++port)
  {
    vtkDataObject::GetData(outputs, port)->Initialize();
  }
  // A failed request would stop the pipeline here, and leave old results on show further down.
  return 1;
}

int ExecuteOnFirstPiece(vtkAlgorithm* algorithm, vtkInformation* request,
  vtkInformationVector* outputs, const std::function<void()>& work)
{
  const int asker = std::max(request->Get(vtkExecutive::FROM_OUTPUT_PORT()), 0);
  const int piece =
    vtkStreamingDemandDrivenPipeline::GetUpdatePiece(outputs->GetInformationObject(asker));
  return piece > 0 ? 1 : Execute(algorithm, outputs, work);
}

ProgressCallback ProgressOf(vtkAlgorithm* algorithm, double begin, double end)
{
  if (algorithm->AbortExecute == Honoured)
  {
    algorithm->AbortExecute = 0;
  }
  return [=](const Progress& progress)
  {
    algorithm->SetProgressText(progress.Stage.c_str());
    algorithm->UpdateProgress(begin + (end - begin) * progress.Fraction);
    return InterruptWatch::Interrupted() || IsAborted(algorithm) ? Verdict::Abort
                                                                 : Verdict::Continue;
  };
}

} // namespace multiscale
