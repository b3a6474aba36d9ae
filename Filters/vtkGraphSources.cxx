// SPDX-License-Identifier: BSD-3-Clause
#include "vtkGraphSources.h"

#include "AnswerArrays.h"
#include "Curves.h"
#include "Execution.h"
#include "InputModel.h"
#include "LogArrays.h"
#include "ModelArrays.h"
#include "RecordArrays.h"
#include "Solver/Answers/SourceList.h"

#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkObjectFactory.h>
#include <vtkPointData.h>
#include <vtkTable.h>

#include <array>

using namespace multiscale;

vtkStandardNewMacro(vtkGraphSources);

namespace
{

std::string KindOf(const SourceReport& source)
{
  constexpr std::array kinds{ "Logged", "Named", "Sampled", "Inferred" };
  return kinds.at(static_cast<std::size_t>(source.Known));
}

void FillSources(const SourceList& list, vtkFieldData* fields, vtkPolyData* map, vtkTable* table)
{
  const std::vector<SourceReport>& sources = list.Sources;
  Record places;
  places.Positions.resize(3, sources.size());
  Response histories;
  histories.Curves.resize(list.Times.size(), sources.size());
  for (std::size_t item = 0; item < sources.size(); ++item)
  {
    places.Names.push_back(sources[item].Name);
    places.Positions.col(item) = sources[item].Position;
    histories.Curves.col(item) = sources[item].History;
  }
  map->ShallowCopy(MakeSites(places));
  InheritFields(fields, map->GetFieldData());
  vtkPointData* points = map->GetPointData();
  AddColumn(points, "Kind", sources, KindOf);
  AddColumn(points, "Share", sources, &SourceReport::Share);
  AddColumn(points, "PositionRadius", sources, &SourceReport::PositionRadius);
  AddEvents(points, "Start", sources, &SourceReport::StartTime, fields);
  AddColumn(points, "Note", sources, &SourceReport::Note);

  FillCurves(histories, ColumnNames(places.Names), list.Times, table);
  InheritFields(fields, table->GetFieldData());
}

} // namespace

vtkGraphSources::vtkGraphSources()
{
  this->SetNumberOfOutputPorts(HISTORIES + 1);
}

void vtkGraphSources::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
}

int vtkGraphSources::FillOutputPortInformation(int port, vtkInformation* info)
{
  info->Set(vtkDataObject::DATA_TYPE_NAME(), port == HISTORIES ? "vtkTable" : "vtkPolyData");
  return 1;
}

int vtkGraphSources::RequestData(
  vtkInformation* request, vtkInformationVector** inputs, vtkInformationVector* outputs)
{
  return ExecuteOnFirstPiece(this, request, outputs,
    [&]
    {
      vtkDataObject* graph = vtkDataObject::GetData(inputs[0]);
      const Model model = ReadModel(graph);
      const SourceList list = ListSources(model, ReadLog(graph->GetFieldData()));
      FillSources(list, graph->GetFieldData(), vtkPolyData::GetData(outputs, SOURCES),
        vtkTable::GetData(outputs, HISTORIES));
      // One source does not tell how large the map is, by which its ball is sized.
      AddColumn(vtkPolyData::GetData(outputs, SOURCES)->GetFieldData(), arrays::SiteExtent, 3,
        [&](Index axis)
        { return model.Positions.row(axis).maxCoeff() - model.Positions.row(axis).minCoeff(); });
      // A point on the map would pass for an answer.
      for (const SourceReport& source : list.Sources)
      {
        if (!std::isfinite(source.PositionRadius))
        {
          vtkWarningMacro(<< source.Name << ": " << source.Note);
        }
      }
    });
}
