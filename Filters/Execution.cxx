// SPDX-License-Identifier: BSD-3-Clause
#include "Execution.h"

#include "Interrupt.h"

#include <vtkAlgorithm.h>
#include <vtkDataObject.h>
#include <vtkInformationVector.h>

#include <new>

namespace multiscale
{

int Execute(
  vtkAlgorithm* algorithm, vtkInformationVector* outputs, const std::function<void()>& work)
{
  const InterruptWatch watch;
  try
  {
    work();
    return 1;
  }
  catch (const Aborted&)
  {
    // Not through the setter, which would mark the algorithm as modified while it runs.
    algorithm->AbortExecute = 0;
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

ProgressCallback ProgressOf(vtkAlgorithm* algorithm, double begin, double end)
{
  return [=](const Progress& progress)
  {
    algorithm->SetProgressText(progress.Stage.c_str());
    algorithm->UpdateProgress(begin + (end - begin) * progress.Fraction);
    // Ctrl-C bypasses AbortExecute, after which the update of each further port would start anew.
    return InterruptWatch::Interrupted() || algorithm->CheckAbort() ? Verdict::Abort
                                                                    : Verdict::Continue;
  };
}

} // namespace multiscale
