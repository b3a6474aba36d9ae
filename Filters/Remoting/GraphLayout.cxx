// SPDX-License-Identifier: BSD-3-Clause
#include "GraphLayout.h"

#include <vtkBoundingBox.h>
#include <vtkCellData.h>
#include <vtkIdList.h>
#include <vtkMath.h>
#include <vtkPointData.h>

#include <algorithm>
#include <cmath>

namespace multiscale
{

GraphLayout::GraphLayout(vtkPolyData* graph, double arrowWidth, double siteSize)
  : Global(graph->GetPointData()->HasArray("NumberOfSites"))
{
  // Heights in metres would dwarf a map in degrees.
  vtkDataArray* flag = graph->GetFieldData()->GetArray("Geographic");
  const bool geographic = flag && flag->GetRange()[1] > 0;
  vtkBoundingBox box;
  for (vtkIdType site = 0; site < graph->GetNumberOfPoints(); ++site)
  {
    const double* point = graph->GetPoint(site);
    box.AddPoint(
      this->Places.emplace_back(point[0], point[1], geographic ? 0 : point[2]).GetData());
  }
  this->FindLines(graph);

  const double diagonal = box.GetDiagonalLength();
  const double radius = this->NaturalRadius(diagonal);
  this->ArrowRadius = arrowWidth * radius;
  this->SiteRadius = siteSize * (this->Global ? 1.9 : 2.1) * radius;
  if (box.GetLength(2) <= 1e-6 * diagonal)
  {
    this->StackBottom = (this->Global ? 0.02 : 0.001) * diagonal;
    this->LayerHeight = (this->Global ? 0.002 : 0.01) * diagonal / (this->Lines.size() + 1);
  }
}

void GraphLayout::FindLines(vtkPolyData* graph)
{
  vtkDataArray* gains = graph->GetCellData()->GetArray("Gain");
  vtkNew<vtkIdList> ends;
  for (vtkIdType line = 0; line < graph->GetNumberOfLines(); ++line)
  {
    graph->GetLines()->GetCellAtId(line, ends);
    if (ends->GetNumberOfIds() < 2)
    {
      continue;
    }
    const vtkIdType cell = graph->GetNumberOfVerts() + line;
    const vtkIdType source = ends->GetId(0);
    const vtkIdType target = ends->GetId(ends->GetNumberOfIds() - 1);
    const double length = std::sqrt(vtkMath::Distance2BetweenPoints(
      this->Places[source].GetData(), this->Places[target].GetData()));
    const double gain = gains ? std::abs(gains->GetComponent(cell, 0)) : 1;
    if (length > 0)
    {
      this->Lines.push_back({ cell, source, target, length, std::isfinite(gain) ? gain : 0 });
      this->Joined.emplace(source, target);
    }
  }
  std::stable_sort(this->Lines.begin(), this->Lines.end(),
    [](const Line& a, const Line& b) { return a.Gain < b.Gain; });
}

double GraphLayout::NaturalRadius(double diagonal) const
{
  // However many arrows and balls there are, they cover only so much of the picture.
  double length = 0.3 * diagonal * std::sqrt(this->Places.size());
  for (const Line& line : this->Lines)
  {
    length += line.Length;
  }
  const double crowded = diagonal > 0 ? diagonal * diagonal / length : 0;
  return this->Global ? std::min(0.0078 * diagonal, 0.055 * crowded)
                      : std::min(0.0042 * diagonal, 0.125 * crowded);
}

vtkVector3d GraphLayout::Centre(vtkIdType site, std::size_t layer) const
{
  vtkVector3d centre = this->Places[site];
  centre[2] += this->StackBottom + layer * this->LayerHeight;
  return centre;
}

Solid GraphLayout::Pressed(Solid solid, bool outline) const
{
  if (this->LayerHeight > 0)
  {
    solid.Thickness = this->LayerHeight / (10 * std::max(this->ArrowRadius, this->SiteRadius));
    solid.Origin[2] -= outline ? this->LayerHeight / 2 : 0;
  }
  return solid;
}

Solid GraphLayout::EdgeSolid(std::size_t edge, bool outline) const
{
  const Line& line = this->Lines[edge];
  // Not the largest gain: one brook that enters a large river would make all else hairlines.
  const double strong = this->Lines[this->Lines.size() * 9 / 10].Gain;
  const double share = line.Gain < strong ? line.Gain / strong : 1;
  const double thinnest = this->Global ? 0.45 : 0.2;
  const double radius = this->ArrowRadius * (thinnest + (1 - thinnest) * share);
  ArrowShape shape{ this->Centre(line.Source, edge), this->Centre(line.Target, edge), radius,
    3 * radius + 3 * this->ArrowRadius, line.Source, line.Target };

  // It runs from rim to rim of the balls. One of an opposing pair keeps to its right.
  vtkVector3d along;
  vtkMath::Subtract(shape.Tip.GetData(), shape.Tail.GetData(), along.GetData());
  along.Normalize();
  vtkVector3d right(along[1], -along[0], 0);
  if (right.Normalize() == 0)
  {
    right[0] = along[2];
  }
  const double gap = std::min(1.25 * this->SiteRadius, 0.25 * line.Length);
  const double shift = this->Joined.count({ line.Target, line.Source }) > 0 ? 1.6 * radius : 0;
  for (int i = 0; i < 3; ++i)
  {
    shape.Tail[i] += shift * right[i] + gap * along[i];
    shape.Tip[i] += shift * right[i] - gap * along[i];
  }
  const double margin = 0.25 * (this->Global ? this->ArrowRadius : radius);
  return this->Pressed(Arrow(shape, outline ? margin : 0), outline);
}

Solid GraphLayout::SiteSolid(vtkIdType site, bool outline) const
{
  return this->Pressed(
    Ball(this->Centre(site, this->Lines.size()), (outline ? 1.16 : 1) * this->SiteRadius, site),
    outline);
}

vtkVector3d GraphLayout::NamePlace(vtkIdType site) const
{
  vtkVector3d place = this->Centre(site, this->Lines.size());
  place[1] += this->Global ? 0 : 1.4 * this->SiteRadius;
  return place;
}

} // namespace multiscale
