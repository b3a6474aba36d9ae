// SPDX-License-Identifier: BSD-3-Clause
#include "RecordArrays.h"

#include "Solver/Geometry/Longitudes.h"

#include <vtkCellArray.h>
#include <vtkIntArray.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>
#include <vtkStringArray.h>

namespace multiscale
{

vtkSmartPointer<vtkPolyData> MakeSites(const Record& record)
{
  auto sites = vtkSmartPointer<vtkPolyData>::New();
  vtkNew<vtkPoints> points;
  points->SetDataTypeToDouble();
  vtkNew<vtkCellArray> vertices;
  const Points positions = record.Geographic ? InOnePiece(record.Positions) : record.Positions;
  for (const auto& position : positions.colwise())
  {
    vertices->InsertNextCell({ points->InsertNextPoint(position.data()) });
  }
  sites->SetPoints(points);
  sites->SetVerts(vertices);

  if (!record.Names.empty())
  {
    vtkNew<vtkStringArray> names;
    names->SetName(arrays::Site);
    for (const std::string& name : record.Names)
    {
      names->InsertNextValue(name);
    }
    sites->GetPointData()->AddArray(names);
  }

  SetFieldText(sites->GetFieldData(), arrays::TimeUnit, record.TimeUnit);
  vtkNew<vtkIntArray> geographic;
  geographic->SetName(arrays::Geographic);
  geographic->InsertNextValue(record.Geographic);
  sites->GetFieldData()->AddArray(geographic);
  return sites;
}

void SetFieldText(vtkFieldData* fields, const char* name, const std::string& text)
{
  vtkNew<vtkStringArray> array;
  array->SetName(name);
  array->InsertNextValue(text);
  fields->AddArray(array);
}

void InheritFields(vtkFieldData* from, vtkFieldData* to)
{
  for (const char* name : arrays::Inherited)
  {
    if (vtkAbstractArray* array = from->GetAbstractArray(name))
    {
      to->AddArray(array);
    }
  }
}

void NoteCurveUnit(vtkFieldData* from, vtkFieldData* table)
{
  InheritFields(from, table);
  SetFieldText(table, arrays::CurveUnit, GetFieldText(from, arrays::ValueUnit));
}

} // namespace multiscale
