// SPDX-License-Identifier: BSD-3-Clause
#include "vtkGraphPlume.h"

#include "Columns.h"
#include "Execution.h"
#include "GridImage.h"
#include "InputModel.h"
#include "ModelArrays.h"
#include "RecordArrays.h"
#include "Solver/Answers/Requirements.h"
#include "Solver/Answers/Spill.h"
#include "SpillArrays.h"

#include <vtkImageData.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkObjectFactory.h>
#include <vtkPointData.h>

using namespace multiscale;

vtkStandardNewMacro(vtkGraphPlume);

/// The passages to all points are kept while the time slider moves.
struct vtkGraphPlume::vtkInternals
{
  const SourceModel& FieldOf(vtkDataObject* map)
  {
    ReadSpill(map);
    return RequireField(this->Input.Of(map).GetModel(), "show a plume");
  }

  InputModel Input;
  std::optional<Plume> Spread;
  Vector Support;

  /// The model, the resolution and the place that they were made for.
  std::tuple<vtkMTimeType, int, Eigen::Vector3d> Key;
};

vtkGraphPlume::vtkGraphPlume()
  : Internals(std::make_unique<vtkInternals>())
{
}

vtkGraphPlume::~vtkGraphPlume() = default;

void vtkGraphPlume::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "Resolution: " << this->Resolution << "\n";
}

int vtkGraphPlume::FillInputPortInformation(int, vtkInformation* info)
{
  info->Set(vtkAlgorithm::INPUT_REQUIRED_DATA_TYPE(), "vtkPolyData");
  return 1;
}

int vtkGraphPlume::RequestInformation(
  vtkInformation*, vtkInformationVector**, vtkInformationVector* outputs)
{
  vtkDataObject* map = UpdatedInput(this, 0);
  std::optional<MapGrid> grid;
  TryEarly([&] { grid.emplace(this->Internals->FieldOf(map), this->Resolution); });
  AnnounceGrid(grid ? &*grid : nullptr, outputs->GetInformationObject(0));
  return 1;
}

int vtkGraphPlume::RequestData(
  vtkInformation* request, vtkInformationVector** inputs, vtkInformationVector* outputs)
{
  return multiscale::ExecuteOnFirstPiece(this, request, outputs,
    [&]
    {
      vtkInternals& kept = *this->Internals;
      vtkDataObject* map = vtkDataObject::GetData(inputs[0]);
      const SourceModel& fitted = kept.FieldOf(map);
      const Spill spill = ReadSpill(map);
      const MapGrid grid(fitted, this->Resolution);
      const std::tuple key(ModelStamp(map), this->Resolution, spill.Position);
      if (!kept.Spread || key != kept.Key)
      {
        kept.Spread.reset();
        kept.Support = MapFlow(fitted, grid).Support;
        kept.Spread.emplace(fitted, spill.Position, grid);
        kept.Key = key;
        if (kept.Support.hasNaN())
        {
          vtkWarningMacro("Support and Faded are unknown, since the graph has no replicates. Fit "
                          "again with Replicates above 0, or colour by Response.");
        }
      }
      const double time = map->GetInformation()->Get(vtkDataObject::DATA_TIME_STEP());
      const Vector rise = kept.Spread->At(time, spill);

      vtkImageData* image = vtkImageData::GetData(outputs);
      ShapeImage(grid, image);
      vtkPointData* points = image->GetPointData();
      AddColumn(points, arrays::Response, rise.size(), [&](Index point) { return rise(point); });
      AddColumn(points, "Support", rise.size(), [&](Index point) { return kept.Support(point); });
      AddColumn(points, "Faded", rise.size(),
        [&](Index point) { return rise(point) * kept.Support(point); });
      points->SetActiveScalars("Faded");
      InheritFields(map->GetFieldData(), image->GetFieldData());
      image->GetInformation()->Set(vtkDataObject::DATA_TIME_STEP(), time);
    });
}
