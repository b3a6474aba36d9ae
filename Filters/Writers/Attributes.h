// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include <vtkVariant.h>

#include <functional>
#include <string>
#include <vector>

class vtkDataObject;
class vtkFieldData;
class vtkPolyData;

namespace multiscale
{

/// A column of an exported table.
struct Attribute
{
  enum class Kind
  {
    Text,
    Integer,
    Real
  };

  std::string Title;
  Kind Holds = Kind::Text;
  std::function<vtkVariant(vtkIdType row)> At;
  std::string Unit = {};
};

using Attributes = std::vector<Attribute>;

/// Per cell: the names of the ends, and every cell array.
Attributes EdgeAttributes(vtkPolyData* graph);

/// Per point: the name, the position and every point array.
Attributes SiteAttributes(vtkPolyData* graph);

/// The columns of a table, or the arrays and coordinates of points, under ParaView's own titles.
Attributes RowAttributes(vtkDataObject* data);

/// The units of the field data that are known, as columns that say the same in each row. They serve
/// where scripts rely on the titles.
Attributes UnitAttributes(vtkFieldData* fields);

/// Makes "Delay (hours)" of "Delay", and drops a column that had that title already.
void PutUnitsInTitles(Attributes& attributes);

/// SQLite refuses a table whose titles differ only in their case, and GDAL renames them. The
/// `reserved` ones are in lower case.
void MakeTitlesDistinct(Attributes& attributes, const std::vector<std::string>& reserved = {});

} // namespace multiscale
