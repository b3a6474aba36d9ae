// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include <vtkActor2D.h>
#include <vtkBoundingBox.h>
#include <vtkNew.h>
#include <vtkPolyData.h>
#include <vtkSmartPointer.h>
#include <vtkVector.h>

#include <string>
#include <vector>

class vtkMatrix4x4;
class vtkRenderer;

namespace multiscale
{

/// Draws text and flat shapes over a view, and remembers where there is no room left. Pixels are
/// those of the whole picture, also while a large screenshot is made tile by tile.
class Canvas
{
public:
  enum class Lettering
  {
    Plain,
    Bold,
    OnPaper
  };

  Canvas();

  /// Starts a picture in which only the view's colour legends take room.
  void Begin(vtkRenderer* renderer);
  void Finish();
  void ReleaseGraphicsResources(vtkWindow* window);

  vtkVector2d Size() const;
  vtkVector2d ToPixels(const vtkVector3d& point, vtkMatrix4x4* placement) const;
  double PixelsPerPoint() const;

  /// Whether a box lies within the picture and clear of all that was taken.
  bool IsFree(const vtkBoundingBox& box) const;
  void Take(const vtkBoundingBox& box) { this->Taken.push_back(box); }

  /// Gives the width and the height of a text, which Write then draws.
  vtkVector2d Prepare(const std::string& text, int points, Lettering lettering);
  void Write(const vtkVector2d& middle);

  /// Shapes lie under all text. The polygon is convex.
  void FillWithInk(const std::vector<vtkVector2d>& polygon);
  void FillWithPaper(const std::vector<vtkVector2d>& polygon);
  void FillWithPaper(const vtkBoundingBox& box);

private:
  vtkRenderer* Renderer = nullptr;
  std::vector<vtkBoundingBox> Taken;

  /// Kept from picture to picture, since each holds a texture.
  std::vector<vtkSmartPointer<vtkActor2D>> Texts;
  std::size_t Written = 0;

  vtkNew<vtkPolyData> Ink;
  vtkNew<vtkPolyData> Paper;
  vtkNew<vtkActor2D> InkActor;
  vtkNew<vtkActor2D> PaperActor;
};

vtkBoundingBox BoxAround(const vtkVector2d& middle, const vtkVector2d& size);

} // namespace multiscale
