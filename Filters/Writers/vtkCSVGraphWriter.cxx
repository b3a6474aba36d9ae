// SPDX-License-Identifier: BSD-3-Clause
#include "vtkCSVGraphWriter.h"

#include "RecordArrays.h"
#include "Solver/Core/Error.h"

#include <vtkCellData.h>
#include <vtkObjectFactory.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>

#include <array>
#include <charconv>
#include <cmath>
#include <functional>
#include <iomanip>

namespace
{

struct Column
{
  std::string Title;
  std::function<std::string(vtkIdType row)> Cell;
};

std::string TextCell(const std::string& text)
{
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  const bool formula = first != std::string::npos && text.find_first_of("=+-@") == first;
  return multiscale::Text(std::quoted(formula ? "'" + text : text, '"', '"'));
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
      const std::string suffix = width > 1 ? multiscale::Text(":", component) : "";
      columns.push_back(ColumnOf(array, component, array->GetName() + suffix));
    }
  }
}

std::vector<Column> SiteColumns(vtkPolyData* graph)
{
  vtkAbstractArray* names = graph->GetPointData()->GetAbstractArray(multiscale::arrays::Site);
  std::vector<Column> columns{ names
      ? ColumnOf(names, 0, "site")
      : Column{ "site", [](vtkIdType row) { return std::to_string(row); } } };
  const auto axes = multiscale::IsGeographic(graph->GetFieldData())
    ? std::array{ "longitude", "latitude", "z" }
    : std::array{ "x", "y", "z" };
  for (int axis = 0; axis < 3; ++axis)
  {
    columns.push_back(
      { axes[axis], [=](vtkIdType row) { return NumberCell(graph->GetPoint(row)[axis]); } });
  }
  AddArrays(graph->GetPointData(), names, columns);
  return columns;
}

std::string Table(const std::vector<Column>& columns, vtkIdType rows)
{
  std::string text;
  for (vtkIdType row = -1; row < rows; ++row)
  {
    for (const Column& column : columns)
    {
      text += row < 0 ? TextCell(column.Title) : column.Cell(row);
      text += &column == &columns.back() ? '\n' : ',';
    }
  }
  return text;
}

} // namespace

vtkStandardNewMacro(vtkCSVGraphWriter);

void vtkCSVGraphWriter::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "Rows: " << this->Rows << "\n";
}

std::string vtkCSVGraphWriter::Compose(vtkPolyData* graph) const
{
  if (this->Rows == SITES)
  {
    return Table(SiteColumns(graph), graph->GetNumberOfPoints());
  }
  std::vector<Column> columns{
    { "source", [graph](vtkIdType edge) { return TextCell(EndName(graph, edge, 0)); } },
    { "target", [graph](vtkIdType edge) { return TextCell(EndName(graph, edge, 1)); } }
  };
  AddArrays(graph->GetCellData(), nullptr, columns);
  return Table(columns, graph->GetNumberOfCells());
}
