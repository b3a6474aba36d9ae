// SPDX-License-Identifier: BSD-3-Clause
#include "InputModel.h"

#include "ModelArrays.h"

#include <vtkAlgorithm.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkMultiProcessController.h>
#include <vtkNew.h>
#include <vtkStreamingDemandDrivenPipeline.h>

namespace multiscale
{

using Pipeline = vtkStreamingDemandDrivenPipeline;

Responder& InputModel::Of(vtkDataObject* graph)
{
  if (const vtkMTimeType stamp = ModelStamp(graph); stamp != this->Stamp)
  {
    this->Stamp = 0;
    this->Decoded.emplace(ReadModel(graph));
    this->Stamp = stamp;
  }
  return *this->Decoded;
}

vtkDataObject* UpdatedInput(vtkAlgorithm* filter, int port)
{
  if (filter->GetNumberOfInputConnections(port) == 0)
  {
    return nullptr;
  }
  int outputPort = 0;
  vtkAlgorithm* producer = filter->GetInputAlgorithm(port, 0, outputPort);

  // The piece that ParaView will ask for, or the fit would run again then.
  vtkNew<vtkInformation> request;
  if (auto* controller = vtkMultiProcessController::GetGlobalController())
  {
    request->Set(Pipeline::UPDATE_PIECE_NUMBER(), controller->GetLocalProcessId());
    request->Set(Pipeline::UPDATE_NUMBER_OF_PIECES(), controller->GetNumberOfProcesses());
  }
  vtkNew<vtkInformationVector> requests;
  requests->SetInformationObject(outputPort, request);
  producer->Update(outputPort, requests);
  return producer->GetOutputDataObject(outputPort);
}

bool TryEarly(const std::function<void()>& work)
{
  try
  {
    work();
    return true;
  }
  catch (const std::exception&)
  {
    return false;
  }
}

} // namespace multiscale
