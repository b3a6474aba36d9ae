// SPDX-License-Identifier: BSD-3-Clause
#include "NameLabels.h"

#include <vtkBoundingBox.h>
#include <vtkMath.h>
#include <vtkMatrix4x4.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>
#include <vtkRenderWindow.h>
#include <vtkRenderer.h>
#include <vtkStringArray.h>
#include <vtkTextProperty.h>
#include <vtkVector.h>

#include <algorithm>
#include <cmath>
#include <vector>

namespace multiscale
{
namespace
{

vtkVector3d ToPixels(const vtkVector3d& point, vtkMatrix4x4* placement, vtkRenderer* renderer)
{
  double place[4] = { point[0], point[1], point[2], 1 };
  placement->MultiplyPoint(place, place);
  renderer->SetWorldPoint(place);
  renderer->WorldToDisplay();
  return vtkVector3d(renderer->GetDisplayPoint());
}

/// About the pixels of a name that touches `rim` on the side away from `centre`.
vtkBoundingBox Footprint(
  const std::string& name, double fontPixels, const vtkVector3d& centre, const vtkVector3d& rim)
{
  vtkVector2d away(rim[0] - centre[0], rim[1] - centre[1]);
  away.Normalize();
  const double halfWidth = 0.32 * fontPixels * name.size();
  const double halfHeight = 0.65 * fontPixels;
  const double x = rim[0] + std::round(away[0]) * halfWidth;
  const double y = rim[1] + std::round(away[1]) * halfHeight;
  return { x - halfWidth, x + halfWidth, y - halfHeight, y + halfHeight, 0, 1 };
}

} // namespace

NameLabels::NameLabels()
{
  this->Mapper->SetLabelModeToLabelFieldData();
  vtkTextProperty* font = this->Mapper->GetLabelTextProperty();
  font->SetColor(0.1, 0.1, 0.12);
  font->SetBackgroundColor(1, 1, 1);
  font->SetJustificationToCentered();
  font->SetVerticalJustificationToCentered();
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
  vtkDataArray* offsets = names->GetPointData()->GetArray("Offset");
  const bool onBalls = names->GetPointData()->HasArray("Number");
  vtkRenderWindow* window = renderer->GetRenderWindow();
  vtkTextProperty* font = this->Mapper->GetLabelTextProperty();
  font->SetFontSize(this->FontSize * window->GetTileScale()[1]);
  font->SetBackgroundOpacity(onBalls ? 0 : 0.75);
  font->SetBold(onBalls);

  // While a screenshot is tiled, display coordinates are magnified once more than the picture.
  const double fontPixels =
    font->GetFontSize() * window->GetDPI() / 72.0 * window->GetTileScale()[1];
  vtkNew<vtkPoints> places;
  places->SetDataTypeToDouble();
  vtkNew<vtkStringArray> kept;
  std::vector<vtkBoundingBox> taken;
  for (vtkIdType i = 0; i < names->GetNumberOfPoints(); ++i)
  {
    const vtkVector3d centre(names->GetPoint(i));
    vtkVector3d rim;
    vtkMath::Add(centre.GetData(), offsets->GetTuple3(i), rim.GetData());
    const vtkVector3d pixel = ToPixels(centre, placement, renderer);
    const vtkBoundingBox box =
      Footprint(texts->GetValue(i), fontPixels, pixel, ToPixels(rim, placement, renderer));
    if (std::none_of(
          taken.begin(), taken.end(), [&](const auto& other) { return box.Intersects(other); }))
    {
      taken.push_back(box);
      double middle[3];
      box.GetCenter(middle);
      renderer->SetDisplayPoint(middle[0], middle[1], pixel[2]);
      renderer->DisplayToWorld();
      places->InsertNextPoint(renderer->GetWorldPoint());
      kept->InsertNextValue(texts->GetValue(i));
    }
  }
  vtkNew<vtkPolyData> labels;
  labels->SetPoints(places);
  labels->GetPointData()->AddArray(kept);
  this->Mapper->SetInputData(labels);
}

} // namespace multiscale
