// SPDX-License-Identifier: BSD-3-Clause
#include "GridImage.h"

#include "Solver/Answers/FlowMap.h"

#include <vtkImageData.h>
#include <vtkInformation.h>
#include <vtkStreamingDemandDrivenPipeline.h>

namespace multiscale
{

void AnnounceGrid(const MapGrid* grid, vtkInformation* output)
{
  const Eigen::Vector3i counts = grid ? grid->Counts : Eigen::Vector3i(0, 0, 0);
  output->Set(vtkStreamingDemandDrivenPipeline::WHOLE_EXTENT(), 0, counts.x() - 1, 0,
    counts.y() - 1, 0, counts.z() - 1);
  if (grid)
  {
    output->Set(vtkDataObject::ORIGIN(), grid->Origin.data(), 3);
    output->Set(vtkDataObject::SPACING(), grid->Spacing.data(), 3);
  }
}

void ShapeImage(const MapGrid& grid, vtkImageData* image)
{
  image->SetDimensions(grid.Counts.data());
  image->SetOrigin(grid.Origin.data());
  image->SetSpacing(grid.Spacing.data());
}

} // namespace multiscale
