// SPDX-License-Identifier: BSD-3-Clause
#include "GraphLayout.h"

#include "Filters/ArrayNames.h"

#include <vtkBoundingBox.h>
#include <vtkCellData.h>
#include <vtkIdList.h>
#include <vtkMath.h>
#include <vtkPointData.h>

#include <algorithm>
#include <cmath>

namespace multiscale
{
namespace
{

using Kind = GraphLayout::Kind;

/// Lengths are shares of the diagonal of the sites, or multiples of the strong arrows' radius.
struct Style
{
  double LargestRadius;
  double Spacing;      ///< Limits the radius to this share of the distance between even points.
  double FlatCoverage; ///< Limits the radius in a crowded graph.
  double DeepCoverage; ///< In three dimensions, where the near arrows hide the far ones.
  double ThinnestArrow;
  double Ball;
  double StackBottom;
  double StackHeight;
};

const Style& StyleOf(Kind kind)
{
  static constexpr Style styles[] = {
    { 0.0098, 0.028, 0.05, 0.036, 0.45, 1.85, 0.001, 0.002 }, // Global
    { 0.0052, 0.04, 0.125, 0.055, 0.25, 1.8, 0.004, 0.01 },   // Local
    { 0.0042, 0.04, 0.055, 0.04, 0.5, 3.6, 0.03, 0.005 }      // Sites
  };
  return styles[static_cast<int>(kind)];
}

Kind KindOf(vtkPolyData* graph)
{
  if (graph->GetNumberOfVerts() > 0)
  {
    return Kind::Sites;
  }
  return graph->GetPointData()->HasArray(arrays::NumberOfSites) ? Kind::Global : Kind::Local;
}

/// The sides of the box around all sites, of which the global graph has only a note.
vtkVector3d Extent(vtkPolyData* graph)
{
  vtkVector3d extent;
  vtkBoundingBox(graph->GetPoints()->GetBounds()).GetLengths(extent.GetData());
  vtkDataArray* noted = graph->GetFieldData()->GetArray(arrays::SiteExtent);
  for (int axis = 0; noted && noted->GetNumberOfTuples() == 3 && axis < 3; ++axis)
  {
    extent[axis] = noted->GetComponent(axis, 0);
  }
  return extent;
}

/// The length of a degree of longitude over that of one of latitude, in the middle of the map.
double EastScaleOf(vtkPolyData* graph)
{
  const double* bounds = graph->GetPoints()->GetBounds();
  constexpr double nearPole = 0.01;
  return std::fmax(std::cos(vtkMath::RadiansFromDegrees((bounds[2] + bounds[3]) / 2)), nearPole);
}

} // namespace

GraphLayout::GraphLayout(
  vtkPolyData* graph, double arrowWidth, double siteSize, bool trueProportions)
  : Shown(KindOf(graph))
  , EastScale(trueProportions && IsGeographic(graph->GetFieldData()) ? EastScaleOf(graph) : 1)
{
  // Heights in metres would dwarf a map in degrees.
  const double heightScale = IsGeographic(graph->GetFieldData()) ? 0 : 1;
  for (vtkIdType site = 0; site < graph->GetNumberOfPoints(); ++site)
  {
    const double* point = graph->GetPoint(site);
    this->Places.emplace_back(this->EastScale * point[0], point[1], heightScale * point[2]);
  }
  this->FindLines(graph);

  vtkVector3d extent = Extent(graph);
  extent[0] *= this->EastScale;
  extent[2] *= heightScale;
  const double diagonal = extent.Norm();
  const bool flat = extent[2] <= 1e-6 * diagonal;
  const Style& style = StyleOf(this->Shown);
  const double radius = this->NaturalRadius(diagonal, flat);
  this->ArrowRadius = arrowWidth * radius;
  this->SiteRadius = siteSize * style.Ball * radius;
  if (flat)
  {
    this->StackBottom = style.StackBottom * diagonal;
    this->LayerHeight = style.StackHeight * diagonal / (this->Lines.size() + 1);
  }
}

void GraphLayout::FindLines(vtkPolyData* graph)
{
  vtkDataArray* gains = graph->GetCellData()->GetArray(arrays::Gain);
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

double GraphLayout::NaturalRadius(double diagonal, bool flat) const
{
  // However many arrows and balls there are, they cover only so much of the picture.
  double length = 0.3 * diagonal * std::sqrt(this->Places.size());
  for (const Line& line : this->Lines)
  {
    length += line.Length;
  }
  const double crowded = diagonal > 0 ? diagonal * diagonal / length : 0;
  const Style& style = StyleOf(this->Shown);
  return std::min(
    { style.LargestRadius * diagonal, style.Spacing * diagonal / std::sqrt(this->Places.size()),
      (flat ? style.FlatCoverage : style.DeepCoverage) * crowded });
}

vtkVector3d GraphLayout::Centre(vtkIdType site, std::size_t layer) const
{
  vtkVector3d centre = this->Places[site];
  centre[2] += this->StackBottom + layer * this->LayerHeight;
  return centre;
}

vtkVector3d GraphLayout::SiteCentre(vtkIdType site) const
{
  vtkVector3d centre = this->Centre(site, this->Lines.size());
  centre[0] /= this->EastScale;
  return centre;
}

Solid GraphLayout::Pressed(Solid solid, bool outline) const
{
  solid.EastScale = this->EastScale;
  if (this->IsFlat())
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
  const double thinnest = StyleOf(this->Shown).ThinnestArrow;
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
  const double margin = 0.25 * (this->Shown == Kind::Global ? this->ArrowRadius : radius);
  return this->Pressed(Arrow(shape, outline ? margin : 0), outline);
}

Solid GraphLayout::SiteSolid(vtkIdType site, bool outline) const
{
  const double radius = (outline ? 1.16 : 1) * this->SiteRadius;
  const int bands = this->IsFlat() ? 2 : 8;
  return this->Pressed(Ball(this->Centre(site, this->Lines.size()), radius, bands, site), outline);
}

vtkVector3d GraphLayout::NameOffset(vtkIdType site, bool longName) const
{
  if (this->Shown == Kind::Global)
  {
    return { 0, 0, 0 };
  }
  // Of eight directions, the one furthest from any edge. Up is first, and wins unless it is taken.
  vtkVector3d best;
  double leastCrowding = VTK_DOUBLE_MAX;
  for (const int eighth : { 2, 6, 1, 3, 5, 7, 0, 4 })
  {
    const double x = std::cos(eighth * vtkMath::Pi() / 4);
    const double y = std::sin(eighth * vtkMath::Pi() / 4);
    // A long name reaches far to the sides: to both, if it stands above or below the ball.
    const double reach = longName ? 3 : 1;
    const double toBothSides = longName && eighth % 4 == 2 ? 1 : 0;
    const double norm = std::hypot(reach * x, y);
    double crowding = 0.2;
    for (const Line& line : this->Lines)
    {
      if (line.Source == site || line.Target == site)
      {
        const vtkVector3d& here = this->Places[site];
        const vtkVector3d& there = this->Places[line.Source + line.Target - site];
        const double east = (there[0] - here[0]) / line.Length;
        const double north = (there[1] - here[1]) / line.Length;
        crowding =
          std::max(crowding, (reach * x * east + y * north) / norm + toBothSides * std::abs(east));
      }
    }
    if (crowding < leastCrowding)
    {
      leastCrowding = crowding;
      best = { 1.3 * this->SiteRadius * x / this->EastScale, 1.3 * this->SiteRadius * y, 0 };
    }
  }
  return best;
}

} // namespace multiscale
