// SPDX-License-Identifier: BSD-3-Clause
#include "Canvas.h"

#include <vtkCellArray.h>
#include <vtkContext2DScalarBarActor.h>
#include <vtkMatrix4x4.h>
#include <vtkPolyDataMapper2D.h>
#include <vtkPropCollection.h>
#include <vtkProperty2D.h>
#include <vtkRenderWindow.h>
#include <vtkRenderer.h>
#include <vtkScalarBarRepresentation.h>
#include <vtkTextMapper.h>
#include <vtkTextProperty.h>
#include <vtksys/SystemTools.hxx>

#include <algorithm>
#include <cmath>

namespace multiscale
{
namespace
{

constexpr double InkColour[] = { 0.1, 0.1, 0.12 };
constexpr double PaperOpacity = 0.75;

void Connect(vtkPolyData* shapes, vtkActor2D* actor)
{
  vtkNew<vtkPolyDataMapper2D> mapper;
  mapper->SetInputData(shapes);
  actor->SetMapper(mapper);
}

void AddPolygon(const std::vector<vtkVector2d>& corners, vtkPolyData* shapes)
{
  shapes->GetPolys()->InsertNextCell(static_cast<int>(corners.size()));
  for (const vtkVector2d& corner : corners)
  {
    shapes->GetPolys()->InsertCellPoint(
      shapes->GetPoints()->InsertNextPoint(corner[0], corner[1], 0));
  }
}

/// A legend knows its place only once it has been drawn.
std::vector<vtkBoundingBox> Legends(vtkRenderer* renderer)
{
  std::vector<vtkBoundingBox> boxes;
  vtkPropCollection* props = renderer->GetViewProps();
  vtkCollectionSimpleIterator place = nullptr;
  props->InitTraversal(place);
  while (vtkProp* prop = props->GetNextProp(place))
  {
    auto* legend = vtkScalarBarRepresentation::SafeDownCast(prop);
    auto* bar =
      legend ? vtkContext2DScalarBarActor::SafeDownCast(legend->GetScalarBarActor()) : nullptr;
    if (bar && legend->GetVisibility() && bar->GetVisibility())
    {
      const int* origin = bar->GetPositionCoordinate()->GetComputedViewportValue(renderer);
      const vtkRectf rectangle = bar->GetBoundingRect();
      const double left = static_cast<double>(rectangle.GetLeft()) + origin[0];
      const double bottom = static_cast<double>(rectangle.GetBottom()) + origin[1];
      boxes.emplace_back(
        left, left + rectangle.GetWidth(), bottom, bottom + rectangle.GetHeight(), 0, 1);
    }
  }
  return boxes;
}

} // namespace

vtkBoundingBox BoxAround(const vtkVector2d& middle, const vtkVector2d& size)
{
  return { middle[0] - size[0] / 2, middle[0] + size[0] / 2, middle[1] - size[1] / 2,
    middle[1] + size[1] / 2, 0, 1 };
}

Canvas::Canvas()
{
  Connect(this->Ink, this->InkActor);
  Connect(this->Paper, this->PaperActor);
  this->InkActor->GetProperty()->SetColor(InkColour);
  this->PaperActor->GetProperty()->SetOpacity(PaperOpacity);
}

void Canvas::Begin(vtkRenderer* renderer)
{
  this->Renderer = renderer;
  this->Taken = Legends(renderer);
  this->Written = 0;
  for (vtkPolyData* shapes : { this->Ink.Get(), this->Paper.Get() })
  {
    shapes->SetPoints(vtkNew<vtkPoints>());
    shapes->SetPolys(vtkNew<vtkCellArray>());
  }
}

void Canvas::Finish()
{
  this->PaperActor->RenderOverlay(this->Renderer);
  this->InkActor->RenderOverlay(this->Renderer);
  for (std::size_t text = 0; text < this->Written; ++text)
  {
    this->Texts[text]->RenderOverlay(this->Renderer);
  }
}

void Canvas::ReleaseGraphicsResources(vtkWindow* window)
{
  this->PaperActor->ReleaseGraphicsResources(window);
  this->InkActor->ReleaseGraphicsResources(window);
  for (vtkActor2D* text : this->Texts)
  {
    text->ReleaseGraphicsResources(window);
  }
}

vtkVector2d Canvas::Size() const
{
  return vtkVector2d(this->Renderer->GetSize()[0], this->Renderer->GetSize()[1]);
}

vtkVector2d Canvas::ToPixels(const vtkVector3d& point, vtkMatrix4x4* placement) const
{
  double place[4] = { point[0], point[1], point[2], 1 };
  placement->MultiplyPoint(place, place);
  this->Renderer->WorldToView(place[0], place[1], place[2]);
  this->Renderer->ViewToNormalizedViewport(place[0], place[1], place[2]);
  return { place[0] * this->Size()[0], place[1] * this->Size()[1] };
}

double Canvas::PixelsPerPoint() const
{
  vtkRenderWindow* window = this->Renderer->GetRenderWindow();
  return window->GetTileScale()[1] * window->GetDPI() / 72.0;
}

bool Canvas::IsFree(const vtkBoundingBox& box) const
{
  return vtkBoundingBox(0, this->Size()[0], 0, this->Size()[1], 0, 1).Contains(box) &&
    std::none_of(this->Taken.begin(), this->Taken.end(),
      [&](const vtkBoundingBox& other) { return box.Intersects(other); });
}

vtkVector2d Canvas::Prepare(const std::string& text, int points, Lettering lettering)
{
  if (this->Written == this->Texts.size())
  {
    this->Texts.push_back(vtkSmartPointer<vtkActor2D>::New());
    this->Texts.back()->SetMapper(vtkNew<vtkTextMapper>());
  }
  auto* mapper = vtkTextMapper::SafeDownCast(this->Texts[this->Written]->GetMapper());
  // VTK would set what stands between two dollar signs as a formula.
  std::string literal = text;
  vtksys::SystemTools::ReplaceString(literal, "$", "\\$");
  mapper->SetInput(literal.c_str());
  vtkTextProperty* font = mapper->GetTextProperty();
  font->SetColor(InkColour);
  font->SetBackgroundColor(1, 1, 1);
  font->SetBackgroundOpacity(lettering == Lettering::OnPaper ? PaperOpacity : 0);
  font->SetBold(lettering == Lettering::Bold);
  font->SetJustificationToCentered();
  font->SetVerticalJustificationToCentered();
  font->SetFontSize(points * this->Renderer->GetRenderWindow()->GetTileScale()[1]);
  int size[2] = { 0, 0 };
  mapper->GetSize(this->Renderer, size);
  return vtkVector2d(size[0], size[1]);
}

void Canvas::Write(const vtkVector2d& middle)
{
  this->Texts[this->Written++]->SetPosition(std::round(middle[0]), std::round(middle[1]));
}

void Canvas::FillWithInk(const std::vector<vtkVector2d>& polygon)
{
  AddPolygon(polygon, this->Ink);
}

void Canvas::FillWithPaper(const std::vector<vtkVector2d>& polygon)
{
  AddPolygon(polygon, this->Paper);
}

void Canvas::FillWithPaper(const vtkBoundingBox& box)
{
  const double* low = box.GetMinPoint();
  const double* high = box.GetMaxPoint();
  this->FillWithPaper(std::vector<vtkVector2d>{
    { low[0], low[1] }, { high[0], low[1] }, { high[0], high[1] }, { low[0], high[1] } });
}

} // namespace multiscale
