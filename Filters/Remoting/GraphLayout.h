// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solids.h"

#include <set>
#include <vector>

namespace multiscale
{

/// Decides the size and the place of a graph's arrows and balls.
///
/// A graph in a plane is drawn like a map: its solids are pressed flat and stacked, with strong
/// edges over weak ones, sites over edges, and one kind of graph over another.
class GraphLayout
{
public:
  /// From the bottom of the stack to its top.
  enum class Kind
  {
    Global,
    Local,
    Sites ///< With vertices, which matter more than any lines: a record or a response.
  };

  /// The graph has at least one point. The numbers are factors on the automatic sizes. With
  /// `trueProportions`, shapes in degrees come out right once x is multiplied by GetEastScale.
  GraphLayout(vtkPolyData* graph, double arrowWidth, double siteSize, bool trueProportions);

  Kind GetKind() const { return this->Shown; }
  bool IsFlat() const { return this->LayerHeight > 0; }
  double GetEastScale() const { return this->EastScale; }

  /// Edges are counted from the weakest. Those of no length are left out.
  std::size_t NumberOfEdges() const { return this->Lines.size(); }
  vtkIdType CellOf(std::size_t edge) const { return this->Lines[edge].Cell; }

  Solid EdgeSolid(std::size_t edge, bool outline) const;
  Solid SiteSolid(vtkIdType site, bool outline) const;
  vtkVector3d SiteCentre(vtkIdType site) const;

  /// From the centre to where the name touches the ball. Zero for a name on the ball.
  vtkVector3d NameOffset(vtkIdType site, bool longName) const;

private:
  struct Line
  {
    vtkIdType Cell;
    vtkIdType Source;
    vtkIdType Target;
    double Length;
    double Gain;
  };

  void FindLines(vtkPolyData* graph);
  double NaturalRadius(double diagonal, bool flat) const;
  vtkVector3d Centre(vtkIdType site, std::size_t layer) const;
  Solid Pressed(Solid solid, bool outline) const;

  Kind Shown;
  double EastScale = 1;
  std::vector<vtkVector3d> Places;
  std::vector<Line> Lines;
  std::set<std::pair<vtkIdType, vtkIdType>> Joined;

  double ArrowRadius = 0; ///< Of the strong edges.
  double SiteRadius = 0;

  /// Zero unless the graph is flat.
  double StackBottom = 0;
  double LayerHeight = 0;
};

} // namespace multiscale
