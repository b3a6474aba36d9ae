// SPDX-License-Identifier: BSD-3-Clause
#include "Graphs.h"

#include "Columns.h"
#include "ModelArrays.h"
#include "RecordArrays.h"
#include "Solver/Report/Report.h"

#include <vtkCellArray.h>
#include <vtkCellData.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>

namespace multiscale
{
namespace
{

using Edges = std::vector<EdgeReport>;

template <typename Function>
vtkSmartPointer<vtkDoubleArray> Vectors(const char* name, vtkIdType count, Function vectorOf)
{
  auto array = vtkSmartPointer<vtkDoubleArray>::New();
  array->SetName(name);
  array->SetNumberOfComponents(3);
  for (vtkIdType i = 0; i < count; ++i)
  {
    const Eigen::Vector3d vector = vectorOf(i);
    array->InsertNextTuple3(vector.x(), vector.y(), vector.z());
  }
  return array;
}

template <typename Function>
void SetPoints(vtkPolyData* graph, vtkIdType count, Function positionOf)
{
  vtkNew<vtkPoints> points;
  points->SetData(Vectors("Points", count, positionOf));
  graph->SetPoints(points);
}

void AddEstimate(vtkCellData* cells, const std::string& name, const Edges& edges,
  double EdgeReport::*value, Interval EdgeReport::*interval)
{
  AddColumn(cells, name, edges, value);
  AddColumn(
    cells, name + "Lower", edges, [=](const EdgeReport& edge) { return (edge.*interval).Lower; });
  AddColumn(
    cells, name + "Upper", edges, [=](const EdgeReport& edge) { return (edge.*interval).Upper; });
}

void SetEdges(vtkPolyData* graph, const Edges& edges, const std::string& timeUnit)
{
  vtkNew<vtkCellArray> lines;
  for (const EdgeReport& edge : edges)
  {
    lines->InsertNextCell({ edge.Source, edge.Target });
  }
  graph->SetLines(lines);

  vtkCellData* cells = graph->GetCellData();
  AddColumn(cells, arrays::Source, edges, &EdgeReport::Source);
  AddColumn(cells, arrays::Target, edges, &EdgeReport::Target);
  AddEstimate(cells, arrays::Gain, edges, &EdgeReport::Gain, &EdgeReport::GainInterval);
  AddEstimate(cells, arrays::Delay, edges, &EdgeReport::Delay, &EdgeReport::DelayInterval);
  AddEstimate(cells, "Spread", edges, &EdgeReport::Spread, &EdgeReport::SpreadInterval);
  AddColumn(cells, "Score", edges, &EdgeReport::Score);
  AddColumn(cells, "Confidence", edges, &EdgeReport::Confidence);
  AddColumn(cells, "Length", edges, &EdgeReport::Length);
  AddColumn(cells, "Speed", edges, &EdgeReport::Speed);
  AddColumn(cells, "Dispersivity", edges, &EdgeReport::Dispersivity);
  AddColumn(cells, "Peclet", edges, &EdgeReport::Peclet);

  // ParaView colours by the active scalars and titles the legend with their name alone.
  const std::string legend = arrays::Delay + (timeUnit.empty() ? "" : " (" + timeUnit + ")");
  AddColumn(cells, legend, edges, &EdgeReport::Delay);
  cells->SetActiveScalars(legend.c_str());
}

void SetComponents(vtkPolyData* graph, const std::vector<ComponentReport>& components)
{
  SetPoints(graph, components.size(), [&](Index i) { return components[i].Centroid; });
  AddColumn(graph->GetPointData(), arrays::Component, components.size(), [](Index i) { return i; });
  AddColumn(graph->GetPointData(), arrays::NumberOfSites, components, &ComponentReport::Sites);
}

void SetSites(vtkPolyData* graph, const Model& model, const std::vector<SiteReport>& sites)
{
  SetPoints(graph, sites.size(), [&](Index i) { return model.Positions.col(i); });
  vtkPointData* points = graph->GetPointData();
  AddColumn(points, arrays::Site, sites.size(), [&](Index i) { return model.Names[i]; });
  AddColumn(points, arrays::Component, sites, &SiteReport::Component);
  AddColumn(points, "Membership", sites, &SiteReport::Membership);
  points->SetVectors(Vectors("Velocity", sites.size(), [&](Index i) { return sites[i].Velocity; }));
}

/// Unlike PassData, it makes none of them the active scalars.
void ShareArrays(vtkFieldData* from, vtkFieldData* to)
{
  for (int i = 0; i < from->GetNumberOfArrays(); ++i)
  {
    to->AddArray(from->GetAbstractArray(i));
  }
}

} // namespace

void FillGraphs(const Model& model, vtkPolyData* sites, vtkPolyData* global, vtkPolyData* local)
{
  const Report report = Describe(model);

  ShareArrays(sites->GetPointData(), local->GetPointData());
  SetSites(local, model, report.Sites);
  SetEdges(local, report.LocalEdges, model.TimeUnit);
  AddColumn(local->GetCellData(), "Bridge", report.LocalEdges, &EdgeReport::Bridge);

  SetComponents(global, report.Components);
  SetEdges(global, report.GlobalEdges, model.TimeUnit);

  vtkFieldData* fields = local->GetFieldData();
  ShareArrays(sites->GetFieldData(), fields);
  AttachModel(model, fields);
  ShareArrays(fields, global->GetFieldData());
  // A few centroids do not tell how large the map is, by which their arrows are sized.
  const Eigen::Vector3d extent =
    model.Positions.rowwise().maxCoeff() - model.Positions.rowwise().minCoeff();
  AddColumn(
    global->GetFieldData(), arrays::SiteExtent, 3, [&](Index axis) { return extent[axis]; });
}

} // namespace multiscale
