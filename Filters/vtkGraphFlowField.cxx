// SPDX-License-Identifier: BSD-3-Clause
#include "vtkGraphFlowField.h"

#include "Columns.h"
#include "Execution.h"
#include "GridImage.h"
#include "InputModel.h"
#include "ModelArrays.h"
#include "RecordArrays.h"
#include "Solver/Answers/FlowMap.h"
#include "Solver/Answers/Requirements.h"

#include <vtkImageData.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkObjectFactory.h>
#include <vtkPointData.h>

#include <algorithm>

using namespace multiscale;

vtkStandardNewMacro(vtkGraphFlowField);

namespace
{

constexpr const char* Job = "show the flow";

void FillFlow(const FlowMap& flow, vtkPointData* points)
{
  const Index count = flow.Speed.size();
  vtkNew<vtkDoubleArray> velocity;
  velocity->SetName("Velocity");
  velocity->SetNumberOfComponents(3);
  velocity->SetNumberOfTuples(count);
  std::copy_n(flow.Velocity.data(), flow.Velocity.size(), velocity->GetPointer(0));
  points->SetVectors(velocity);
  AddColumn(points, "Speed", count, [&](Index point) { return flow.Speed(point); });
  AddColumn(points, "Support", count, [&](Index point) { return flow.Support(point); });
  points->SetActiveScalars("Support");
}

} // namespace

void vtkGraphFlowField::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "Resolution: " << this->Resolution << "\n";
}

int vtkGraphFlowField::FillInputPortInformation(int, vtkInformation* info)
{
  info->Set(vtkAlgorithm::INPUT_REQUIRED_DATA_TYPE(), "vtkPolyData");
  return 1;
}

int vtkGraphFlowField::RequestInformation(
  vtkInformation*, vtkInformationVector**, vtkInformationVector* outputs)
{
  vtkDataObject* graph = UpdatedInput(this, 0);
  std::optional<MapGrid> grid;
  TryEarly([&] { grid.emplace(RequireField(ReadModel(graph), Job), this->Resolution); });
  AnnounceGrid(grid ? &*grid : nullptr, outputs->GetInformationObject(0));
  return 1;
}

int vtkGraphFlowField::RequestData(
  vtkInformation* request, vtkInformationVector** inputs, vtkInformationVector* outputs)
{
  return multiscale::ExecuteOnFirstPiece(this, request, outputs,
    [&]
    {
      vtkDataObject* graph = vtkDataObject::GetData(inputs[0]);
      const Model model = ReadModel(graph);
      const SourceModel& fitted = RequireField(model, Job);
      const MapGrid grid(fitted, this->Resolution);
      const FlowMap flow = MapFlow(fitted, grid);
      vtkImageData* image = vtkImageData::GetData(outputs);
      ShapeImage(grid, image);
      FillFlow(flow, image->GetPointData());
      InheritFields(graph->GetFieldData(), image->GetFieldData());
      if (flow.Support.hasNaN())
      {
        vtkWarningMacro("Support is unknown, since the graph has no replicates. Fit again with "
                        "Replicates above 0.");
      }
    });
}
