// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include <vtkNew.h>
#include <vtkPolyData.h>
#include <vtkVector.h>

#include <vector>

namespace multiscale
{

/// A circle around the axis of a solid of revolution.
struct Ring
{
  double Along = 0;
  double Radius = 0;
  vtkIdType Site = 0; ///< The graph's point that lends the ring its arrays.
};

/// The shape of an arrow or a ball.
struct Solid
{
  vtkVector3d Origin;
  vtkVector3d Axis; ///< Of unit length.
  std::vector<Ring> Rings;
  int Sides = 0;
  double Thickness = 1; ///< A factor on its extent in z.
  double EastScale = 1; ///< Its x are those of the data, times this.
};

struct ArrowShape
{
  vtkVector3d Tail;
  vtkVector3d Tip;
  double Radius = 0; ///< Of the shaft.
  double HeadLength = 0;
  vtkIdType Source = 0;
  vtkIdType Target = 0;
};

/// A positive `margin` gives a solid that encloses the plain one at that distance.
Solid Arrow(const ArrowShape& shape, double margin = 0);
Solid Ball(const vtkVector3d& centre, double radius, int bands, vtkIdType site);

/// Collects solids as triangle strips that carry the arrays of a graph's points and cells.
class SolidMesh
{
public:
  SolidMesh(vtkPolyData* graph, vtkPolyData* mesh);

  /// Copies the arrays of the graph's cell `edge`, or zeros if it is negative. A solid that is
  /// inside out shows only its far side once back faces are culled, which makes it an outline.
  void Add(const Solid& solid, vtkIdType edge, bool insideOut = false);

private:
  void AddRing(const Solid& solid, const Ring& ring);

  vtkPolyData* Graph;
  vtkPolyData* Mesh;
};

} // namespace multiscale
