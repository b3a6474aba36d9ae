// SPDX-License-Identifier: BSD-3-Clause
#include "ResponseMap.h"

#include "Columns.h"
#include "ModelArrays.h"
#include "RecordArrays.h"
#include "Solver/Core/Error.h"
#include "Solver/Report/Units.h"

#include <vtkCellArray.h>
#include <vtkCellData.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>

namespace multiscale
{

vtkSmartPointer<vtkPolyData> MakeSiteNetwork(const Model& model)
{
  Record sites;
  sites.Names = model.Names;
  sites.Positions = model.Positions;
  sites.Geographic = model.Geographic;
  sites.TimeUnit = model.TimeUnit;
  vtkSmartPointer<vtkPolyData> map = MakeSites(sites);
  AddColumn(map->GetFieldData(), arrays::TimeStep, 1, [&](Index) { return model.TimeStep; });

  // The vertices come first among the cells, and have no gain.
  std::vector<double> gains(model.Names.size());
  vtkNew<vtkCellArray> lines;
  const Vector units = SiteUnits(model);
  for (const Edge& edge : model.Local.Edges)
  {
    if (edge.Drawn)
    {
      lines->InsertNextCell({ edge.Source, edge.Target });
      gains.push_back(edge.Kernel.sum() * units[edge.Target] / units[edge.Source]);
    }
  }
  map->SetLines(lines);
  AddColumn(map->GetCellData(), arrays::Gain, gains, [](double gain) { return gain; });
  return map;
}

vtkSmartPointer<vtkPolyData> MakeResponseMap(
  const Model& model, const std::vector<Breakthrough>& curves)
{
  vtkSmartPointer<vtkPolyData> map = MakeSiteNetwork(model);
  vtkPointData* points = map->GetPointData();
  AddColumn(points, "Peak", curves, &Breakthrough::Peak);
  AddColumn(points, "PeakTime", curves, &Breakthrough::PeakTime);
  AddColumn(points, "ArrivalTime", curves, &Breakthrough::ArrivalTime);
  AddColumn(points, "Exposure", curves, &Breakthrough::Exposure);
  AddColumn(points, "LimitTime", curves, &Breakthrough::LimitTime);
  AddColumn(points, "TimeAboveLimit", curves, &Breakthrough::TimeAboveLimit);
  return map;
}

void AddNotes(vtkPolyData* graph, vtkPolyData* map)
{
  InheritFields(graph->GetFieldData(), map->GetFieldData());
  vtkPointData* points = graph->GetPointData();
  const bool sameSites =
    points->HasArray(arrays::Site) && graph->GetNumberOfPoints() == map->GetNumberOfPoints();
  for (int i = 0; sameSites && i < points->GetNumberOfArrays(); ++i)
  {
    vtkAbstractArray* array = points->GetAbstractArray(i);
    if (!array->IsNumeric() && !map->GetPointData()->HasArray(array->GetName()))
    {
      map->GetPointData()->AddArray(array);
    }
  }
}

void AddResponseStep(const Response& response, Index step, vtkPolyData* map, const char* name)
{
  const auto add = [&](const char* array, const Matrix& curves)
  {
    const Matrix& values = curves.size() > 0 ? curves : response.Curves;
    AddColumn(map->GetPointData(), array, map->GetNumberOfPoints(),
      [&](Index site) { return values(step, site); });
  };
  add(name, response.Curves);
  add("Lower", response.Lower);
  add("Upper", response.Upper);
  map->GetPointData()->SetActiveScalars(name);
}

Vector ReadDischarge(vtkPolyData* graph, const std::string& name, Index sites)
{
  if (name.empty() || name == "None")
  {
    return {};
  }
  vtkDataArray* array = graph->GetPointData()->GetArray(name.c_str());
  if (!array || array->GetNumberOfComponents() != 1 || array->GetNumberOfTuples() != sites)
  {
    throw Error("The input has no point array '", name, "' with one number per site. Apply ",
      "the filter to the whole Local Graph, and choose another Discharge or None.");
  }
  return Vector::NullaryExpr(sites, [array](Index site) { return array->GetTuple1(site); });
}

void AddMassRecovered(
  const std::vector<Breakthrough>& curves, const Vector& discharge, int observer, vtkPolyData* map)
{
  AddColumn(map->GetPointData(), "MassRecovered", discharge.size(),
    [&](Index site) { return curves[site].Exposure * discharge[observer < 0 ? site : observer]; });
}

} // namespace multiscale
