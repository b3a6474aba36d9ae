// SPDX-License-Identifier: BSD-3-Clause
#include "Csv.h"

#include "ArrayNames.h"
#include "EdgeEnds.h"
#include "Solver/Core/Error.h"

#include <vtkCellData.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>
#include <vtksys/SystemTools.hxx>

#include <array>
#include <charconv>
#include <cmath>
#include <functional>
#include <iomanip>
#include <unordered_set>

namespace multiscale
{
namespace
{

using vtksys::SystemTools;

struct Column
{
  std::string Title;
  std::function<std::string(vtkIdType row)> Cell;
};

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

Column ColumnOf(vtkAbstractArray* array, int component, const std::string& title)
{
  if (auto* numbers = vtkDataArray::SafeDownCast(array))
  {
    return { title,
      [=](vtkIdType row) { return NumberCell(numbers->GetComponent(row, component)); } };
  }
  const int width = array->GetNumberOfComponents();
  return { title, [=](vtkIdType row) {
            return TextCell(array->GetVariantValue(row * width + component).ToString());
          } };
}

/// Components are titled as ParaView's own tables title them.
void AddArrays(vtkFieldData* fields, const vtkAbstractArray* skipped, std::vector<Column>& columns)
{
  for (int i = 0; i < fields->GetNumberOfArrays(); ++i)
  {
    vtkAbstractArray* array = fields->GetAbstractArray(i);
    const int width = array == skipped || !array->GetName() ? 0 : array->GetNumberOfComponents();
    for (int component = 0; component < width; ++component)
    {
      const std::string suffix = width > 1 ? Text(":", component) : "";
      columns.push_back(ColumnOf(array, component, array->GetName() + suffix));
    }
  }
}

/// SQLite refuses a table whose titles differ only in their case, and GDAL renames them.
void MakeTitlesDistinct(std::vector<Column>& columns)
{
  std::unordered_set<std::string> taken;
  for (Column& column : columns)
  {
    const std::string wanted = column.Title;
    for (int count = 2; !taken.insert(SystemTools::LowerCase(column.Title)).second; ++count)
    {
      column.Title = Text(wanted, "_", count);
    }
  }
}

std::string Table(std::vector<Column> columns, vtkIdType rows, char separator)
{
  MakeTitlesDistinct(columns);
  std::string text;
  for (vtkIdType row = -1; row < rows; ++row)
  {
    for (const Column& column : columns)
    {
      text += row < 0 ? TextCell(column.Title) : column.Cell(row);
      text += &column == &columns.back() ? '\n' : separator;
    }
  }
  return text;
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
  std::vector<Column> columns{
    { "source", [graph](vtkIdType edge) { return TextCell(EndName(graph, edge, 0)); } },
    { "target", [graph](vtkIdType edge) { return TextCell(EndName(graph, edge, 1)); } }
  };
  AddArrays(graph->GetCellData(), nullptr, columns);
  for (Column& column : columns)
  {
    column.Title += column.Title == arrays::Source || column.Title == arrays::Target ? "Id" : "";
  }
  return Table(std::move(columns), graph->GetNumberOfCells(), separator);
}

std::string SitesAsCsv(vtkPolyData* graph, char separator)
{
  vtkAbstractArray* names = graph->GetPointData()->GetAbstractArray(arrays::Site);
  std::vector<Column> columns{ names
      ? ColumnOf(names, 0, "site")
      : Column{ "site", [](vtkIdType row) { return std::to_string(row); } } };
  const bool geographic = IsGeographic(graph->GetFieldData());
  const auto axes =
    geographic ? std::array{ "longitude", "latitude", "z" } : std::array{ "x", "y", "z" };
  for (int axis = 0; axis < 3; ++axis)
  {
    columns.push_back({ axes[axis],
      [=](vtkIdType row)
      {
        const double value = graph->GetPoint(row)[axis];
        return NumberCell(geographic && axis == 0 ? std::remainder(value, 360) : value);
      } });
  }
  AddArrays(graph->GetPointData(), names, columns);
  return Table(std::move(columns), graph->GetNumberOfPoints(), separator);
}

std::string RowsAsCsv(vtkDataObject* data, char separator)
{
  auto* points = vtkPolyData::SafeDownCast(data);
  const int rows = points ? vtkDataObject::POINT : vtkDataObject::ROW;
  std::vector<Column> columns;
  AddArrays(data->GetAttributesAsFieldData(rows), nullptr, columns);
  for (int axis = 0; points && axis < 3; ++axis)
  {
    columns.push_back({ Text("Points:", axis),
      [=](vtkIdType row) { return NumberCell(points->GetPoint(row)[axis]); } });
  }
  return Table(std::move(columns), data->GetNumberOfElements(rows), separator);
}

} // namespace multiscale
