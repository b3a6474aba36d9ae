// SPDX-License-Identifier: BSD-3-Clause
#include "Csv.h"

#include "Attributes.h"
#include "Solver/Core/Error.h"

#include <vtkPolyData.h>
#include <vtksys/SystemTools.hxx>

#include <array>
#include <charconv>
#include <cmath>
#include <iomanip>

namespace multiscale
{
namespace
{

using vtksys::SystemTools;

std::string TextCell(const std::string& text)
{
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  const bool formula = first != std::string::npos && text.find_first_of("=+-@") == first;
  return Text(std::quoted(formula ? "'" + text : text, '"', '"'));
}

std::string NumberCell(double value)
{
  if (std::isnan(value))
  {
    return {};
  }
  std::array<char, 32> text;
  return {
    text.data(),
    std::to_chars(text.data(), text.data() + text.size(), value, std::chars_format::general, 15).ptr
  };
}

std::string Cell(const Attribute& column, vtkIdType row)
{
  const vtkVariant value = column.At(row);
  return column.Holds == Attribute::Kind::Text ? TextCell(value.ToString())
                                               : NumberCell(value.ToDouble());
}

std::string Table(Attributes columns, vtkIdType rows, char separator)
{
  MakeTitlesDistinct(columns);
  std::string text;
  for (vtkIdType row = -1; row < rows; ++row)
  {
    for (const Attribute& column : columns)
    {
      text += row < 0 ? TextCell(column.Title) : Cell(column, row);
      text += &column == &columns.back() ? '\n' : separator;
    }
  }
  return text;
}

Attributes WithUnitColumns(Attributes columns, vtkDataObject* data)
{
  const Attributes units = UnitAttributes(data->GetFieldData());
  columns.insert(columns.end(), units.begin(), units.end());
  return columns;
}

} // namespace

char SeparatorFor(const std::string& fileName)
{
  const std::string ending =
    SystemTools::LowerCase(SystemTools::GetFilenameLastExtension(fileName));
  return ending == ".tsv" || ending == ".txt" ? '\t' : ',';
}

std::string EdgesAsCsv(vtkPolyData* graph, char separator)
{
  return Table(WithUnitColumns(EdgeAttributes(graph), graph), graph->GetNumberOfCells(), separator);
}

std::string SitesAsCsv(vtkPolyData* graph, char separator)
{
  return Table(
    WithUnitColumns(SiteAttributes(graph), graph), graph->GetNumberOfPoints(), separator);
}

std::string RowsAsCsv(vtkDataObject* data, char separator, bool unitsInTitles)
{
  const bool map = vtkPolyData::SafeDownCast(data);
  Attributes columns = RowAttributes(data);
  if (unitsInTitles)
  {
    PutUnitsInTitles(columns);
  }
  else if (map)
  {
    // Not so for curves, which scripts read as nothing but numbers.
    columns = WithUnitColumns(std::move(columns), data);
  }
  return Table(std::move(columns),
    data->GetNumberOfElements(map ? vtkDataObject::POINT : vtkDataObject::ROW), separator);
}

} // namespace multiscale
