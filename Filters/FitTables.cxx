// SPDX-License-Identifier: BSD-3-Clause
#include "FitTables.h"

#include "Columns.h"
#include "Curves.h"

#include <vtkDataSetAttributes.h>
#include <vtkTable.h>

namespace multiscale
{
namespace
{

const char* Describe(Termination outcome)
{
  switch (outcome)
  {
    case Termination::Converged:
      return "Converged";
    case Termination::IterationLimit:
      return "Iteration limit";
    case Termination::FinishedEarly:
      return "Finished early";
    default:
      return "Failed";
  }
}

} // namespace

void FillLatentSeries(const Result& result, vtkTable* table)
{
  const Series& latent = result.Latent;
  AddColumn(table->GetRowData(), "Time", latent.rows(),
    [&](Index step) { return result.StartTime + step * result.Model.TimeStep; });
  for (Index component = 0; component < latent.cols(); ++component)
  {
    AddColumn(table->GetRowData(), ComponentName(component), latent.rows(),
      [&](Index step) { return latent(step, component); });
  }
}

void FillSummary(const Summary& summary, vtkTable* table)
{
  using Row = std::pair<std::string, std::string>;
  std::vector<Row> rows{ { "Outcome", Describe(summary.Outcome) }, { "Reason", summary.Reason },
    { "Iterations", Text(summary.Iterations) } };
  rows.insert(rows.end(), summary.Entries.begin(), summary.Entries.end());
  for (const std::string& warning : summary.Warnings)
  {
    rows.emplace_back("Warning", warning);
  }
  AddColumn(table->GetRowData(), "Name", rows, &Row::first);
  AddColumn(table->GetRowData(), "Value", rows, &Row::second);
  AddColumn(table->GetFieldData(), "Objective", summary.Objective.size(),
    [&](Index iteration) { return summary.Objective[iteration]; });
}

void FillValidationCurves(const Summary& summary, vtkTable* table)
{
  const std::vector<ValidationPoint>& points = summary.Validation;
  vtkDataSetAttributes* columns = table->GetRowData();
  AddColumn(columns, "Setting", points, &ValidationPoint::Setting);
  AddColumn(columns, "Value", points, &ValidationPoint::Value);
  AddColumn(columns, "Error", points, &ValidationPoint::Error);
  AddColumn(columns, "StandardError", points, &ValidationPoint::StandardError);
  for (const ValidationPoint& first : points)
  {
    if (!columns->HasArray(first.Setting.c_str()))
    {
      AddColumn(columns, first.Setting, points,
        [&](const ValidationPoint& point)
        { return point.Setting == first.Setting ? point.Error : Missing; });
    }
  }
}

} // namespace multiscale
