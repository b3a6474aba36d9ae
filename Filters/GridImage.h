// SPDX-License-Identifier: BSD-3-Clause
#pragma once

class vtkImageData;
class vtkInformation;

namespace multiscale
{

struct MapGrid;

/// Tells the pipeline that an output will lie on `grid`, or be empty if that is null.
void AnnounceGrid(const MapGrid* grid, vtkInformation* output);

void ShapeImage(const MapGrid& grid, vtkImageData* image);

} // namespace multiscale
