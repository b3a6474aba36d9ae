// SPDX-License-Identifier: BSD-3-Clause
#include "vtkGraphBreakthroughs.h"

#include "AnswerArrays.h"
#include "Execution.h"
#include "InputModel.h"
#include "LogArrays.h"
#include "ModelArrays.h"
#include "RecordArrays.h"
#include "ResponseMap.h"
#include "Solver/Answers/TracerTable.h"

#include <vtkDataSetAttributes.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkObjectFactory.h>
#include <vtkPolyData.h>
#include <vtkTable.h>

using namespace multiscale;

vtkStandardNewMacro(vtkGraphBreakthroughs);

namespace
{

void FillRows(const Model& model, const std::vector<TracerRow>& rows, vtkFieldData* columns)
{
  AddColumn(columns, arrays::Source, rows,
    [&](const TracerRow& row) { return model.Sources->Sources[row.Source].Name; });
  AddColumn(
    columns, arrays::Site, rows, [&](const TracerRow& row) { return model.Names[row.Site]; });
  AddColumn(columns, "Distance", rows, &TracerRow::Distance);
  AddEstimates(columns, arrays::Delay, rows, &TracerRow::Delay);
  AddEstimates(columns, "Speed", rows, &TracerRow::Speed);
  AddEstimates(columns, "Dispersivity", rows, &TracerRow::Dispersivity);
  AddEstimates(columns, arrays::Gain, rows, &TracerRow::Gain);
  AddEstimates(columns, "MassRecovered", rows, &TracerRow::MassRecovered);
  AddEstimates(columns, "ShareRecovered", rows, &TracerRow::ShareRecovered);
  AddColumn(columns, "ShareSeen", rows, &TracerRow::ShareSeen);
  AddColumn(columns, "Misfit", rows, &TracerRow::Misfit);
}

} // namespace

void vtkGraphBreakthroughs::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "Discharge: " << this->Discharge << "\n";
}

int vtkGraphBreakthroughs::FillInputPortInformation(int, vtkInformation* info)
{
  info->Set(vtkAlgorithm::INPUT_REQUIRED_DATA_TYPE(), "vtkPolyData");
  return 1;
}

int vtkGraphBreakthroughs::RequestData(
  vtkInformation* request, vtkInformationVector** inputs, vtkInformationVector* outputs)
{
  return ExecuteOnFirstPiece(this, request, outputs,
    [&]
    {
      vtkPolyData* graph = vtkPolyData::GetData(inputs[0]);
      const Model model = ReadModel(graph);
      const Vector discharge = ReadDischarge(graph, this->Discharge, model.Names.size());
      vtkTable* table = vtkTable::GetData(outputs);
      FillRows(model, TabulateBreakthroughs(model, ReadLog(graph->GetFieldData()), discharge),
        table->GetRowData());
      InheritFields(graph->GetFieldData(), table->GetFieldData());
    });
}
