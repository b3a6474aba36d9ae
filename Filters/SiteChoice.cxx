// SPDX-License-Identifier: BSD-3-Clause
#include "SiteChoice.h"

#include "ResponseMap.h"
#include "Solver/Core/Error.h"

#include <vtkDataArray.h>
#include <vtkExtractSelection.h>
#include <vtkNew.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>
#include <vtkSelection.h>
#include <vtkStringArray.h>

#include <algorithm>

namespace multiscale
{
namespace
{

std::vector<vtkIdType> SelectedPoints(vtkDataObject* graph, vtkDataObject* selection)
{
  std::vector<vtkIdType> points;
  if (!selection || vtkSelection::SafeDownCast(selection)->GetNumberOfNodes() == 0)
  {
    return points;
  }
  vtkNew<vtkExtractSelection> extract;
  extract->SetInputData(0, graph);
  extract->SetInputData(1, selection);
  extract->PreserveTopologyOn();
  extract->Update();
  vtkDataSetAttributes* arrays = extract->GetOutput()->GetAttributes(vtkDataObject::POINT);
  vtkDataArray* inside = arrays ? arrays->GetArray("vtkInsidedness") : nullptr;
  for (vtkIdType point = 0; inside && point < inside->GetNumberOfTuples(); ++point)
  {
    if (inside->GetTuple1(point) > 0)
    {
      points.push_back(point);
    }
  }
  return points;
}

} // namespace

void ListSites(std::vector<std::string> names, int first, vtkStringArray* list)
{
  std::rotate(names.begin(), names.begin() + first, names.begin() + first + 1);
  list->Reset();
  for (const std::string& name : names)
  {
    list->InsertNextValue(name);
  }
}

int FindSite(const std::vector<std::string>& names, const std::string& name)
{
  const auto found = std::find(names.begin(), names.end(), name);
  if (found == names.end())
  {
    throw Error("There is no site named '", name, "'. The sites run from '", names.front(),
      "' to '", names.back(), "': choose one of them.");
  }
  return static_cast<int>(found - names.begin());
}

int SelectedSite(const Model& model, vtkDataObject* selection)
{
  const std::vector<vtkIdType> points = SelectedPoints(MakeSiteNetwork(model), selection);
  if (points.size() != 1)
  {
    throw Error("The selection holds ", points.size(),
      " sites. Select one on the Local Graph or the ",
      "Response Map with Select Points On, and press Copy Active Selection.");
  }
  return static_cast<int>(points.front());
}

} // namespace multiscale
