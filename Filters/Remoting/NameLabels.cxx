// SPDX-License-Identifier: BSD-3-Clause
#include "NameLabels.h"

#include <vtkMath.h>
#include <vtkPointData.h>
#include <vtkStringArray.h>
#include <vtkVectorOperators.h>

#include <cmath>
#include <set>

namespace multiscale
{
namespace
{

/// In pixels.
struct Name
{
  std::string Text;
  int FontSize;
  vtkVector2d Centre;
  vtkVector2d ToRim; ///< On the side that the arrows leave free.
};

std::vector<Name> NamesOf(const MapLayer& layer, const Canvas& canvas)
{
  std::vector<Name> names;
  for (vtkIdType i = 0; layer.Names && i < layer.Names->GetNumberOfPoints(); ++i)
  {
    vtkPointData* arrays = layer.Names->GetPointData();
    const vtkVector3d centre(layer.Names->GetPoint(i));
    const vtkVector3d rim = centre + vtkVector3d(arrays->GetArray("Offset")->GetTuple3(i));
    const vtkVector2d pixel = canvas.ToPixels(centre, layer.Placement);
    names.push_back({ arrays->GetAbstractArray("Name")->GetVariantValue(i).ToString(),
      layer.FontSize, pixel, canvas.ToPixels(rim, layer.Placement) - pixel });
  }
  return names;
}

bool WriteIfFree(const vtkVector2d& middle, const vtkVector2d& size, Canvas& canvas)
{
  const vtkBoundingBox box = BoxAround(middle, size);
  const bool free = canvas.IsFree(box);
  if (free)
  {
    canvas.Take(box);
    canvas.Write(middle);
  }
  return free;
}

/// On a disc, since local arrows may run over the ball.
void WriteOnBall(const Name& name, Canvas& canvas)
{
  const vtkVector2d size = canvas.Prepare(name.Text, name.FontSize, Canvas::Lettering::Bold);
  if (WriteIfFree(name.Centre, size, canvas))
  {
    constexpr int corners = 20;
    std::vector<vtkVector2d> disc(corners);
    for (int corner = 0; corner < corners; ++corner)
    {
      const double angle = 2 * vtkMath::Pi() * corner / corners;
      disc[corner] =
        name.Centre + 0.5 * size.Norm() * vtkVector2d(std::cos(angle), std::sin(angle));
    }
    canvas.FillWithPaper(disc);
  }
}

void WriteBeside(const Name& name, Canvas& canvas)
{
  const vtkVector2d size = canvas.Prepare(name.Text, name.FontSize, Canvas::Lettering::OnPaper);
  const double best = std::atan2(name.ToRim[1], name.ToRim[0]);
  const double distance = name.ToRim.Norm() + 1;
  for (const int eighths : { 0, 1, -1, 2, -2, 3, -3, 4 })
  {
    const double angle = best + eighths * vtkMath::Pi() / 4;
    const vtkVector2d away(std::cos(angle), std::sin(angle));
    const vtkVector2d outwards(std::round(away[0]) * size[0], std::round(away[1]) * size[1]);
    if (WriteIfFree(name.Centre + distance * away + 0.5 * outwards, size, canvas))
    {
      return;
    }
  }
}

} // namespace

void WriteNames(const MapLayers& layers, Canvas& canvas)
{
  // A record and its graph may both be on show, and have the same names.
  std::vector<Name> sites;
  std::set<std::string> above;
  for (const MapLayer* layer : layers)
  {
    for (const Name& name : NamesOf(*layer, canvas))
    {
      if (layer->Facts.Kind == GraphLayout::Kind::Global)
      {
        WriteOnBall(name, canvas);
      }
      else if (above.count(name.Text) == 0)
      {
        sites.push_back(name);
      }
    }
    for (const Name& name : sites)
    {
      above.insert(name.Text);
    }
  }
  for (const Name& name : sites)
  {
    canvas.Take(BoxAround(name.Centre, vtkVector2d(name.ToRim.Norm())));
  }
  for (const Name& name : sites)
  {
    WriteBeside(name, canvas);
  }
}

} // namespace multiscale
