// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include <vtkActor2D.h>
#include <vtkLabeledDataMapper.h>
#include <vtkNew.h>

class vtkMatrix4x4;
class vtkPolyData;
class vtkRenderer;

namespace multiscale
{

/// Draws names at points, and leaves out those that would overlap an earlier one. VTK's own
/// vtkLabelPlacementMapper loses most of its labels in a screenshot that is larger than the view.
class NameLabels
{
public:
  NameLabels();

  vtkActor2D* GetActor() const { return this->Actor; }
  void SetFontSize(int points) { this->FontSize = points; }

  /// Call it before each rendering, with the NAMES of vtkGraphArrows.
  void Update(vtkPolyData* names, vtkMatrix4x4* placement, vtkRenderer* renderer);

private:
  int FontSize = 12;
  vtkNew<vtkLabeledDataMapper> Mapper;
  vtkNew<vtkActor2D> Actor;
};

} // namespace multiscale
