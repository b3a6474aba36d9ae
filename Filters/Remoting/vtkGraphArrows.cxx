// SPDX-License-Identifier: BSD-3-Clause
#include "vtkGraphArrows.h"

#include "Filters/ArrayNames.h"
#include "GraphLayout.h"
#include "MapFacts.h"

#include <vtkCellData.h>
#include <vtkCompositeDataSet.h>
#include <vtkDoubleArray.h>
#include <vtkInformation.h>
#include <vtkMath.h>
#include <vtkObjectFactory.h>
#include <vtkPointData.h>
#include <vtkStringArray.h>
#include <vtkUnsignedCharArray.h>

#include <algorithm>
#include <array>
#include <cmath>

vtkStandardNewMacro(vtkGraphArrows);

namespace
{

using multiscale::GraphLayout;
using multiscale::SolidMesh;
using Colour = std::array<unsigned char, 3>;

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
  vtkMath::HSVToRGB(hue, pale ? 0.3 : 0.58, pale ? 255 : 240, &red, &green, &blue);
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

  SolidMesh Mesh;
  vtkPolyData* Output;
  vtkNew<vtkUnsignedCharArray> Colours;
};

void DrawEdges(const GraphLayout& layout, SolidMesh& coloured, Backing& backing)
{
  for (std::size_t edge = 0; edge < layout.NumberOfEdges(); ++edge)
  {
    coloured.Add(layout.EdgeSolid(edge, false), layout.CellOf(edge));
    backing.AddOutline(layout.EdgeSolid(edge, true), layout.CellOf(edge));
  }
}

void DrawSites(vtkPolyData* graph, const GraphLayout& layout, SolidMesh& coloured, Backing& backing)
{
  vtkDataArray* components = graph->GetPointData()->GetArray(multiscale::arrays::Component);
  for (vtkIdType site = 0; site < graph->GetNumberOfPoints(); ++site)
  {
    if (layout.GetKind() == GraphLayout::Kind::Sites)
    {
      coloured.Add(layout.SiteSolid(site, false), -1);
    }
    else
    {
      backing.AddBall(layout.SiteSolid(site, false),
        ComponentColour(components ? components->GetComponent(site, 0) : -1));
    }
    backing.AddOutline(layout.SiteSolid(site, true), -1);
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

std::string NameOf(vtkPolyData* graph, const std::string& wanted, vtkIdType site)
{
  for (const char* name : { wanted.c_str(), multiscale::arrays::Site })
  {
    vtkAbstractArray* array = graph->GetPointData()->GetAbstractArray(name);
    if (array && array->GetNumberOfComponents() == 1)
    {
      if (std::string text = array->GetVariantValue(site).ToString(); !text.empty())
      {
        return text;
      }
    }
  }
  return std::to_string(site);
}

void PlaceNames(vtkPolyData* graph, const std::string& array, int count, const GraphLayout& layout,
  vtkPolyData* output)
{
  vtkNew<vtkPoints> points;
  points->SetDataTypeToDouble();
  vtkNew<vtkStringArray> names;
  names->SetName("Name");
  vtkNew<vtkDoubleArray> offsets;
  offsets->SetName("Offset");
  offsets->SetNumberOfComponents(3);
  for (const vtkIdType site : Landmarks(graph, count))
  {
    points->InsertNextPoint(layout.SiteCentre(site).GetData());
    const std::string name = NameOf(graph, array, site);
    offsets->InsertNextTuple(layout.NameOffset(site, /*longName=*/name.size() > 5).GetData());
    names->InsertNextValue(name);
  }
  output->SetPoints(points);
  output->GetPointData()->AddArray(names);
  output->GetPointData()->AddArray(offsets);
}

} // namespace

vtkGraphArrows::vtkGraphArrows()
{
  this->SetNumberOfOutputPorts(FACTS + 1);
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
  const GraphLayout layout(graph, this->ArrowWidth, this->SiteSize, this->TrueProportions);

  Backing backing(graph, vtkPolyData::GetData(outputs, BACKING));
  SolidMesh coloured(graph, vtkPolyData::GetData(outputs, ARROWS));
  DrawEdges(layout, coloured, backing);
  DrawSites(graph, layout, coloured, backing);
  backing.Finish();
  PlaceNames(
    graph, this->NameArray, this->NumberOfNames, layout, vtkPolyData::GetData(outputs, NAMES));
  Pack(FactsOf(graph, layout), vtkPolyData::GetData(outputs, FACTS));
  return 1;
}
