// SPDX-License-Identifier: BSD-3-Clause
#include "vtkGraphArrows.h"

#include "Solids.h"

#include <vtkCellData.h>
#include <vtkCompositeDataSet.h>
#include <vtkIdList.h>
#include <vtkInformation.h>
#include <vtkMath.h>
#include <vtkObjectFactory.h>
#include <vtkPointData.h>
#include <vtkStringArray.h>
#include <vtkUnsignedCharArray.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

vtkStandardNewMacro(vtkGraphArrows);

namespace
{

using Colour = std::array<unsigned char, 3>;

struct Line
{
  vtkIdType Cell;
  vtkIdType Source;
  vtkIdType Target;
  double Length;
  double Gain;
};

/// Radii and distances in the graph's coordinates.
struct Sizes
{
  double Arrow = 0; ///< Of the strong edges.
  double Site = 0;
  double Outline = 0;
  double Lift = 0; ///< Above a flat graph's plane.
};

bool IsGlobal(vtkPolyData* graph)
{
  return graph->GetPointData()->HasArray("NumberOfSites");
}

std::vector<Line> Lines(vtkPolyData* graph)
{
  std::vector<Line> lines;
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
    const vtkVector3d from(graph->GetPoint(source));
    const double length =
      std::sqrt(vtkMath::Distance2BetweenPoints(from.GetData(), graph->GetPoint(target)));
    const double gain = gains ? std::abs(gains->GetComponent(cell, 0)) : 1;
    if (length > 0)
    {
      lines.push_back({ cell, source, target, length, std::isfinite(gain) ? gain : 0 });
    }
  }
  return lines;
}

double Quantile(std::vector<Line> lines, double Line::*field, double share)
{
  const auto place = lines.begin() + std::lround(share * (lines.size() - 1));
  std::nth_element(lines.begin(), place, lines.end(),
    [field](const Line& a, const Line& b) { return a.*field < b.*field; });
  return (*place).*field;
}

Sizes ChooseSizes(vtkPolyData* graph, const std::vector<Line>& lines, double width, double siteSize)
{
  // vtkPolyData's own bounds may leave out the points that no line uses.
  const vtkBoundingBox box(graph->GetPoints()->GetBounds());
  const double diagonal = box.GetDiagonalLength() > 0 ? box.GetDiagonalLength() : 1;
  const double spacing = lines.empty() ? diagonal / std::sqrt(graph->GetNumberOfPoints())
                                       : Quantile(lines, &Line::Length, 0.5);
  const bool global = IsGlobal(graph);
  const double unit = std::min(0.06 * spacing, (global ? 0.0068 : 0.0036) * diagonal);
  const bool flat = box.GetLength(2) <= 1e-6 * diagonal;
  // The lift keeps a flat graph above a map in its plane, and the global graph above the local.
  return { width * unit, (global ? 2 : 1.8) * siteSize * unit, (global ? 0.2 : 0.25) * unit,
    flat ? (global ? 6 : 3) * unit : 0 };
}

vtkVector3d Centre(vtkPolyData* graph, vtkIdType site, const Sizes& sizes)
{
  vtkVector3d centre(graph->GetPoint(site));
  centre[2] += sizes.Lift;
  return centre;
}

/// Runs from rim to rim of the balls. One of an opposing pair keeps to its right.
multiscale::ArrowShape Place(
  vtkPolyData* graph, const Line& line, double radius, bool opposed, const Sizes& sizes)
{
  multiscale::ArrowShape shape{ Centre(graph, line.Source, sizes),
    Centre(graph, line.Target, sizes), radius, 3 * radius + 2.5 * sizes.Arrow, line.Source,
    line.Target };
  vtkVector3d along;
  vtkMath::Subtract(shape.Tip.GetData(), shape.Tail.GetData(), along.GetData());
  along.Normalize();
  vtkVector3d right(along[1], -along[0], 0);
  if (right.Normalize() == 0)
  {
    right[0] = along[2];
  }
  const double gap = std::min(sizes.Site + 2 * sizes.Outline, 0.25 * line.Length);
  const double shift = opposed ? 2 * radius : 0;
  for (int i = 0; i < 3; ++i)
  {
    shape.Tail[i] += gap * along[i] + shift * right[i];
    shape.Tip[i] += -gap * along[i] + shift * right[i];
  }
  return shape;
}

/// Hues a golden angle apart tell any number of components from their neighbours in the list.
Colour ComponentColour(double component)
{
  if (!(component >= 0))
  {
    return { 215, 215, 215 };
  }
  const double hue = std::fmod(0.08 + 0.381966 * component, 1.0);
  const bool pale = std::fmod(component, 2.0) == 1;
  double red = 0;
  double green = 0;
  double blue = 0;
  vtkMath::HSVToRGB(hue, pale ? 0.45 : 0.8, pale ? 255 : 225, &red, &green, &blue);
  return { static_cast<unsigned char>(red), static_cast<unsigned char>(green),
    static_cast<unsigned char>(blue) };
}

/// The balls and the outlines, which have colours of their own.
class Backing
{
public:
  Backing(vtkPolyData* graph, vtkPolyData* output)
    : Mesh(graph, output)
    , Output(output)
  {
    this->Colours->SetName("Colours");
    this->Colours->SetNumberOfComponents(3);
  }

  void AddBall(const multiscale::Solid& solid, const Colour& colour)
  {
    this->Mesh.Add(solid, -1);
    this->Paint(colour);
  }

  void AddOutline(const multiscale::Solid& solid, vtkIdType edge)
  {
    this->Mesh.Add(solid, edge, /*insideOut=*/true);
    this->Paint({ 30, 30, 35 });
  }

  void Finish() { this->Output->GetCellData()->SetScalars(this->Colours); }

private:
  void Paint(const Colour& colour)
  {
    while (this->Colours->GetNumberOfTuples() < this->Output->GetNumberOfStrips())
    {
      this->Colours->InsertNextTypedTuple(colour.data());
    }
  }

  multiscale::SolidMesh Mesh;
  vtkPolyData* Output;
  vtkNew<vtkUnsignedCharArray> Colours;
};

void DrawEdges(vtkPolyData* graph, const std::vector<Line>& lines, const Sizes& sizes,
  vtkPolyData* output, Backing& backing)
{
  multiscale::SolidMesh arrows(graph, output);
  std::set<std::pair<vtkIdType, vtkIdType>> pairs;
  for (const Line& line : lines)
  {
    pairs.emplace(line.Source, line.Target);
  }
  // Not the largest gain: one brook that enters a large river would make all else hairlines.
  const double strong = lines.empty() ? 0 : Quantile(lines, &Line::Gain, 0.9);
  for (const Line& line : lines)
  {
    const double share = line.Gain < strong ? line.Gain / strong : 1;
    const bool opposed = pairs.count({ line.Target, line.Source }) > 0;
    const auto shape = Place(graph, line, sizes.Arrow * (0.3 + 0.7 * share), opposed, sizes);
    arrows.Add(multiscale::Arrow(shape), line.Cell);
    backing.AddOutline(multiscale::Arrow(shape, sizes.Outline), line.Cell);
  }
}

void DrawSites(vtkPolyData* graph, const Sizes& sizes, Backing& backing)
{
  vtkDataArray* components = graph->GetPointData()->GetArray("Component");
  for (vtkIdType site = 0; sizes.Site > 0 && site < graph->GetNumberOfPoints(); ++site)
  {
    const vtkVector3d centre = Centre(graph, site, sizes);
    backing.AddBall(multiscale::Ball(centre, sizes.Site, site),
      ComponentColour(components ? components->GetComponent(site, 0) : -1));
    backing.AddOutline(multiscale::Ball(centre, sizes.Site + sizes.Outline, site), -1);
  }
}

/// At most `count` points, each as far as can be from those before it.
std::vector<vtkIdType> Landmarks(vtkPolyData* graph, int count)
{
  std::vector<vtkIdType> chosen;
  std::vector<double> distances(graph->GetNumberOfPoints(), VTK_DOUBLE_MAX);
  while (chosen.size() < std::min<std::size_t>(count, distances.size()))
  {
    chosen.push_back(std::max_element(distances.begin(), distances.end()) - distances.begin());
    const vtkVector3d latest(graph->GetPoint(chosen.back()));
    for (vtkIdType site = 0; site < graph->GetNumberOfPoints(); ++site)
    {
      distances[site] = std::min(
        distances[site], vtkMath::Distance2BetweenPoints(latest.GetData(), graph->GetPoint(site)));
    }
    distances[chosen.back()] = -1;
  }
  return chosen;
}

void PlaceNames(vtkPolyData* graph, int count, const Sizes& sizes, vtkPolyData* output)
{
  vtkAbstractArray* given = graph->GetPointData()->GetAbstractArray("Site");
  const bool global = IsGlobal(graph);
  vtkNew<vtkPoints> points;
  points->SetDataTypeToDouble();
  vtkNew<vtkStringArray> names;
  names->SetName(global ? "Number" : "Name");
  for (const vtkIdType site : Landmarks(graph, count))
  {
    vtkVector3d place = Centre(graph, site, sizes);
    place[1] += global ? 0 : 1.4 * sizes.Site;
    points->InsertNextPoint(place.GetData());
    names->InsertNextValue((given ? given->GetVariantValue(site) : vtkVariant(site)).ToString());
  }
  output->SetPoints(points);
  output->GetPointData()->AddArray(names);
}

} // namespace

vtkGraphArrows::vtkGraphArrows()
{
  this->SetNumberOfOutputPorts(NAMES + 1);
}

void vtkGraphArrows::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "ArrowWidth: " << this->ArrowWidth << "\n";
  os << indent << "SiteSize: " << this->SiteSize << "\n";
  os << indent << "NumberOfNames: " << this->NumberOfNames << "\n";
}

int vtkGraphArrows::FillInputPortInformation(int, vtkInformation* info)
{
  // Processes without data hand representations an empty composite.
  info->Set(vtkAlgorithm::INPUT_REQUIRED_DATA_TYPE(), "vtkDataObject");
  return 1;
}

int vtkGraphArrows::RequestData(
  vtkInformation*, vtkInformationVector** inputs, vtkInformationVector* outputs)
{
  const auto blocks =
    vtkCompositeDataSet::GetDataSets<vtkPolyData>(vtkDataObject::GetData(inputs[0]));
  if (blocks.empty() || blocks.front()->GetNumberOfPoints() == 0)
  {
    return 1;
  }
  vtkPolyData* graph = blocks.front();
  const std::vector<Line> lines = Lines(graph);
  const Sizes sizes = ChooseSizes(graph, lines, this->ArrowWidth, this->SiteSize);

  Backing backing(graph, vtkPolyData::GetData(outputs, BACKING));
  DrawEdges(graph, lines, sizes, vtkPolyData::GetData(outputs, ARROWS), backing);
  DrawSites(graph, sizes, backing);
  backing.Finish();
  PlaceNames(graph, this->NumberOfNames, sizes, vtkPolyData::GetData(outputs, NAMES));
  return 1;
}
