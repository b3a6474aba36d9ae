// SPDX-License-Identifier: BSD-3-Clause
#include "NameLabels.h"

#include <vtkBoundingBox.h>
#include <vtkMatrix4x4.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>
#include <vtkRenderWindow.h>
#include <vtkRenderer.h>
#include <vtkStringArray.h>
#include <vtkTextProperty.h>

#include <algorithm>
#include <vector>

namespace multiscale
{
namespace
{

/// About the pixels that a name takes at a place.
vtkBoundingBox Footprint(
  const std::string& name, const double* place, double fontPixels, vtkRenderer* renderer)
{
  renderer->SetWorldPoint(place);
  renderer->WorldToDisplay();
  const double* pixel = renderer->GetDisplayPoint();
  const double half = 0.31 * fontPixels * name.size();
  return { pixel[0] - half, pixel[0] + half, pixel[1], pixel[1] + 1.1 * fontPixels, 0, 1 };
}

} // namespace

NameLabels::NameLabels()
{
  this->Mapper->SetLabelModeToLabelFieldData();
  vtkTextProperty* font = this->Mapper->GetLabelTextProperty();
  font->SetColor(0.1, 0.1, 0.12);
  font->SetBackgroundColor(1, 1, 1);
  font->SetJustificationToCentered();
  font->ItalicOff();
  font->ShadowOff();
  this->Actor->SetMapper(this->Mapper);
  this->Actor->PickableOff();
}

void NameLabels::Update(vtkPolyData* names, vtkMatrix4x4* placement, vtkRenderer* renderer)
{
  this->Actor->SetVisibility(names && names->GetNumberOfPoints() > 0);
  if (!this->Actor->GetVisibility())
  {
    return;
  }
  auto* texts = vtkStringArray::SafeDownCast(names->GetPointData()->GetAbstractArray(0));
  const bool onBalls = names->GetPointData()->HasArray("Number");
  vtkRenderWindow* window = renderer->GetRenderWindow();
  vtkTextProperty* font = this->Mapper->GetLabelTextProperty();
  font->SetFontSize(this->FontSize * window->GetTileScale()[1]);
  font->SetVerticalJustification(onBalls ? VTK_TEXT_CENTERED : VTK_TEXT_BOTTOM);
  font->SetBackgroundOpacity(onBalls ? 0 : 0.75);
  font->SetBold(onBalls);

  vtkNew<vtkPoints> places;
  places->SetDataTypeToDouble();
  vtkNew<vtkStringArray> kept;
  std::vector<vtkBoundingBox> taken;
  for (vtkIdType i = 0; i < names->GetNumberOfPoints(); ++i)
  {
    double place[4] = { 0, 0, 0, 1 };
    names->GetPoint(i, place);
    placement->MultiplyPoint(place, place);
    const vtkBoundingBox box =
      Footprint(texts->GetValue(i), place, font->GetFontSize() * window->GetDPI() / 72.0, renderer);
    if (std::none_of(
          taken.begin(), taken.end(), [&](const auto& other) { return box.Intersects(other); }))
    {
      taken.push_back(box);
      places->InsertNextPoint(place);
      kept->InsertNextValue(texts->GetValue(i));
    }
  }
  vtkNew<vtkPolyData> labels;
  labels->SetPoints(places);
  labels->GetPointData()->AddArray(kept);
  this->Mapper->SetInputData(labels);
}

} // namespace multiscale
