// SPDX-License-Identifier: BSD-3-Clause
#include "Solids.h"

#include <vtkCellArray.h>
#include <vtkCellData.h>
#include <vtkMath.h>
#include <vtkPointData.h>
#include <vtkPoints.h>

#include <algorithm>
#include <cmath>

namespace multiscale
{
namespace
{

// Copying names to every point of every ring would cost more than all the rest.
void AllocateNumericArrays(vtkDataSetAttributes* from, vtkDataSetAttributes* to)
{
  for (int i = 0; i < from->GetNumberOfArrays(); ++i)
  {
    if (!from->GetArray(i))
    {
      to->CopyFieldOff(from->GetArrayName(i));
    }
  }
  to->CopyAllocate(from);
}

} // namespace

Solid Arrow(const ArrowShape& shape, double margin)
{
  vtkVector3d axis;
  vtkMath::Subtract(shape.Tip.GetData(), shape.Tail.GetData(), axis.GetData());
  const double length = axis.Normalize();
  const double headLength = std::min(shape.HeadLength, 0.6 * length);
  const double headRadius = std::max(0.42 * headLength, 1.6 * shape.Radius);
  const double neck = length - headLength;
  // Moving the head's slanted side out by the margin moves its tip and its rim by more.
  const double slant = std::hypot(headLength, headRadius);
  const double tip = length + margin * slant / headRadius;
  const double rim = headRadius + margin * (slant + headRadius) / headLength;
  return { shape.Tail, axis,
    { { -margin, 0, shape.Source }, { -margin, shape.Radius + margin, shape.Source },
      { neck - margin, shape.Radius + margin, shape.Target }, { neck - margin, rim, shape.Target },
      { tip, 0, shape.Target } },
    12 };
}

Solid Ball(const vtkVector3d& centre, double radius, int bands, vtkIdType site)
{
  Solid ball{ centre, { 0, 0, 1 }, {}, 20 };
  for (int band = 0; band <= bands; ++band)
  {
    const double angle = vtkMath::Pi() * band / bands;
    ball.Rings.push_back({ -radius * std::cos(angle), radius * std::sin(angle), site });
  }
  return ball;
}

SolidMesh::SolidMesh(vtkPolyData* graph, vtkPolyData* mesh)
  : Graph(graph)
  , Mesh(mesh)
{
  vtkNew<vtkPoints> points;
  points->SetDataTypeToDouble(); // Map coordinates are large, and arrows are thin.
  mesh->SetPoints(points);
  mesh->SetStrips(vtkNew<vtkCellArray>());
  AllocateNumericArrays(graph->GetPointData(), mesh->GetPointData());
  AllocateNumericArrays(graph->GetCellData(), mesh->GetCellData());
}

void SolidMesh::Add(const Solid& solid, vtkIdType edge, bool insideOut)
{
  const vtkIdType first = this->Mesh->GetNumberOfPoints();
  for (const Ring& ring : solid.Rings)
  {
    this->AddRing(solid, ring);
  }
  vtkCellArray* strips = this->Mesh->GetStrips();
  for (vtkIdType band = 0; band + 1 < static_cast<vtkIdType>(solid.Rings.size()); ++band)
  {
    const vtkIdType lower = first + band * solid.Sides;
    const vtkIdType upper = lower + solid.Sides;
    const vtkIdType strip = strips->InsertNextCell(2 * (solid.Sides + 1));
    for (int side = 0; side <= solid.Sides; ++side)
    {
      strips->InsertCellPoint((insideOut ? lower : upper) + side % solid.Sides);
      strips->InsertCellPoint((insideOut ? upper : lower) + side % solid.Sides);
    }
    if (edge < 0)
    {
      this->Mesh->GetCellData()->NullData(strip);
    }
    else
    {
      this->Mesh->GetCellData()->CopyData(this->Graph->GetCellData(), edge, strip);
    }
  }
}

void SolidMesh::AddRing(const Solid& solid, const Ring& ring)
{
  vtkVector3d first;
  vtkVector3d second;
  vtkMath::Perpendiculars(solid.Axis.GetData(), first.GetData(), second.GetData(), 0);
  for (int side = 0; side < solid.Sides; ++side)
  {
    const double angle = 2 * vtkMath::Pi() * side / solid.Sides;
    double point[3];
    for (int i = 0; i < 3; ++i)
    {
      const double offset = ring.Along * solid.Axis[i] +
        ring.Radius * (std::cos(angle) * first[i] + std::sin(angle) * second[i]);
      point[i] = solid.Origin[i] + (i == 2 ? solid.Thickness : 1) * offset;
    }
    point[0] /= solid.EastScale;
    const vtkIdType id = this->Mesh->GetPoints()->InsertNextPoint(point);
    this->Mesh->GetPointData()->CopyData(this->Graph->GetPointData(), ring.Site, id);
  }
}

} // namespace multiscale
