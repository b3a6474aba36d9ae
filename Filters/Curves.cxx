// SPDX-License-Identifier: BSD-3-Clause
#include "Curves.h"

#include "Columns.h"

#include <vtkDataSetAttributes.h>
#include <vtkTable.h>

#include <algorithm>
#include <unordered_set>

namespace multiscale
{

std::string ComponentName(Index component)
{
  return "Component " + std::to_string(component);
}

std::vector<std::string> ColumnNames(std::vector<std::string> names)
{
  std::unordered_set<std::string> taken{ arrays::Time, "" };
  for (std::string& name : names)
  {
    while (taken.count(name) + taken.count(name + arrays::LowerSuffix) +
        taken.count(name + arrays::UpperSuffix) >
      0)
    {
      name += '\'';
    }
    taken.insert({ name, name + arrays::LowerSuffix, name + arrays::UpperSuffix });
  }
  return names;
}

void FillCurves(
  const Response& response, const std::vector<std::string>& names, double timeStep, vtkTable* table)
{
  const Index steps = response.Curves.rows();
  FillCurves(response, names, Vector(timeStep * Vector::LinSpaced(steps, 0, steps - 1)), table);
}

void FillCurves(const Response& response, const std::vector<std::string>& names,
  const Vector& times, vtkTable* table)
{
  const Index steps = times.size();
  const auto add = [&](const std::string& name, const double* values)
  {
    vtkNew<vtkDoubleArray> array;
    array->SetNumberOfValues(steps);
    std::copy_n(values, steps, array->GetPointer(0));
    // Named last, or VTK would compare its name with those of all the thousands before it.
    table->GetRowData()->AddArray(array);
    array->SetName(name.c_str());
  };

  AddColumn(table->GetRowData(), arrays::Time, steps, [&](Index step) { return times(step); });
  for (Index column = 0; column < response.Curves.cols(); ++column)
  {
    add(names[column], response.Curves.col(column).data());
  }
  for (Index column = 0; column < response.Lower.cols(); ++column)
  {
    add(names[column] + arrays::LowerSuffix, response.Lower.col(column).data());
    add(names[column] + arrays::UpperSuffix, response.Upper.col(column).data());
  }
}

} // namespace multiscale
