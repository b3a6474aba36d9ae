// SPDX-License-Identifier: BSD-3-Clause
#include "vtkGraphForecast.h"

#include "AnswerArrays.h"
#include "Curves.h"
#include "InputModel.h"
#include "ModelArrays.h"
#include "ParaViewRanks.h"
#include "RecordArrays.h"
#include "ResponseMap.h"
#include "Solver/Answers/Outlook.h"
#include "Solver/Parallel/Ranks.h"

#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkObjectFactory.h>
#include <vtkPointData.h>
#include <vtkStreamingDemandDrivenPipeline.h>
#include <vtkTable.h>

#include <algorithm>
#include <numeric>

using namespace multiscale;
using Pipeline = vtkStreamingDemandDrivenPipeline;

vtkStandardNewMacro(vtkGraphForecast);

/// The forecast is kept while the time slider moves.
struct vtkGraphForecast::vtkInternals
{
  /// `sites` are the record's, whose axis the times are on.
  void MakeOutputs(const Model& model, vtkPolyData* sites)
  {
    vtkFieldData* fields = sites->GetFieldData();
    const Outlook& outlook = this->Result;
    const std::vector<std::string> names = ColumnNames(model.Names);
    this->Table = vtkSmartPointer<vtkTable>::New();
    FillCurves(outlook.Values, names, outlook.Times, this->Table);
    NoteCurveUnit(fields, this->Table->GetFieldData());
    if (HasDates(fields) && !this->Table->GetColumnByName("Date"))
    {
      AddColumn(this->Table->GetRowData(), "Date", outlook.Times.size(),
        [&](Index row) { return DateText(fields, outlook.Times(row)); });
    }
    this->ChooseCurves(names);

    this->Map = MakeSiteNetwork(model);
    InheritFields(fields, this->Map->GetFieldData());
    vtkPointData* points = this->Map->GetPointData();
    AddColumn(points, "Peak", outlook.Sites, &SiteOutlook::Peak);
    AddEvents(points, "Limit", outlook.Sites, &SiteOutlook::LimitTime, fields);
    AddColumn(points, "LimitProbability", outlook.Sites, &SiteOutlook::LimitProbability);
    AddEvents(points, "Clear", outlook.Sites, &SiteOutlook::ClearTime, fields);
  }

  void ChooseCurves(const std::vector<std::string>& names)
  {
    const std::vector<SiteOutlook>& sites = this->Result.Sites;
    std::vector<std::size_t> order(sites.size());
    std::iota(order.begin(), order.end(), 0);
    const auto change = [&](std::size_t site) { return std::fmax(sites[site].Change, 0); };
    std::stable_sort(order.begin(), order.end(),
      [&](std::size_t a, std::size_t b) { return change(a) > change(b); });
    constexpr std::size_t few = 5;
    this->StrongestCurves->Reset();
    for (std::size_t rank = 0; rank < std::min(order.size(), few); ++rank)
    {
      this->StrongestCurves->InsertNextValue(names[order[rank]]);
    }
    this->HighestPeak = std::accumulate(sites.begin(), sites.end(), 0.0,
      [](double highest, const SiteOutlook& site) { return std::fmax(highest, site.Peak); });
  }

  InputModel Input;
  Outlook Result;
  vtkSmartPointer<vtkPolyData> Map;
  vtkSmartPointer<vtkTable> Table;
  vtkNew<vtkStringArray> StrongestCurves;
  double HighestPeak = 0;

  /// The model and the settings that Map was made of.
  std::pair<vtkMTimeType, vtkMTimeType> Stamps;
};

vtkGraphForecast::vtkGraphForecast()
  : Internals(std::make_unique<vtkInternals>())
{
  this->SetNumberOfInputPorts(2);
  this->SetNumberOfOutputPorts(CURVES + 1);
}

vtkGraphForecast::~vtkGraphForecast() = default;

void vtkGraphForecast::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "Scenario: " << this->Scenario << "\n"
     << indent << "StopTime: " << this->StopTime << "\n"
     << indent << "Duration: " << this->Duration << "\n"
     << indent << "Limit: " << this->Limit << "\n";
}

vtkStringArray* vtkGraphForecast::GetStrongestCurves()
{
  return this->Internals->StrongestCurves;
}

double vtkGraphForecast::GetHighestPeak()
{
  return this->Internals->HighestPeak;
}

int vtkGraphForecast::FillOutputPortInformation(int port, vtkInformation* info)
{
  info->Set(vtkDataObject::DATA_TYPE_NAME(), port == CURVES ? "vtkTable" : "vtkPolyData");
  return 1;
}

int vtkGraphForecast::RequestInformation(
  vtkInformation* request, vtkInformationVector** inputs, vtkInformationVector* outputs)
{
  vtkDataObject* graph = UpdatedInput(this, 1);
  this->Superclass::RequestInformation(request, inputs, outputs);
  vtkInformation* record = inputs[0]->GetInformationObject(0);
  if (const int count = record->Length(Pipeline::TIME_STEPS()); count > 0)
  {
    TryEarly(
      [&]
      {
        const double* measured = record->Get(Pipeline::TIME_STEPS());
        const Vector times = OutlookTimes(this->Internals->Input.Of(graph).GetModel(), measured[0],
          measured[count - 1], this->Duration);
        const double range[] = { times(0), times(times.size() - 1) };
        vtkInformation* map = outputs->GetInformationObject(FORECAST_MAP);
        map->Set(Pipeline::TIME_STEPS(), times.data(), static_cast<int>(times.size()));
        map->Set(Pipeline::TIME_RANGE(), range, 2);
      });
  }
  return 1;
}

void vtkGraphForecast::ForgetRecord()
{
  this->Internals->Map = nullptr;
}

void vtkGraphForecast::ProcessRecord(const Record& record, vtkPolyData* sites,
  const ProgressCallback& progress, vtkInformationVector* outputs)
{
  if (ParaViewRanks().Own() != 0)
  {
    return;
  }
  const WithinOneRank alone;
  vtkInternals& kept = *this->Internals;
  vtkDataObject* graph = this->GetInputDataObject(1, 0);
  if (const std::pair stamps(ModelStamp(graph), this->GetMTime());
      !kept.Map || stamps != kept.Stamps)
  {
    kept.Map = nullptr;
    const Model& model = kept.Input.Of(graph).GetModel();
    const OutlookOptions options{ static_cast<multiscale::Scenario>(this->Scenario), this->StopTime,
      this->Duration, this->Limit, this->BandLevel };
    Monitor monitor(progress);
    kept.Result = LookAhead(
      model, record, TimeShift(graph->GetFieldData(), sites->GetFieldData()), options, monitor);
    for (const std::string& warning : kept.Result.Warnings)
    {
      vtkWarningMacro(<< warning);
    }
    kept.MakeOutputs(model, sites);
    kept.Stamps = stamps;
  }

  // Without a request for a time, the key reads as 0.
  const double time =
    outputs->GetInformationObject(FORECAST_MAP)->Get(Pipeline::UPDATE_TIME_STEP());
  Index row = 0;
  (kept.Result.Times.array() - time).abs().minCoeff(&row);
  vtkPolyData* map = vtkPolyData::GetData(outputs, FORECAST_MAP);
  map->ShallowCopy(kept.Map);
  AddResponseStep(kept.Result.Values, row, map, "Forecast");
  SetFieldText(
    map->GetFieldData(), arrays::Date, DateText(map->GetFieldData(), kept.Result.Times(row)));
  map->GetInformation()->Set(vtkDataObject::DATA_TIME_STEP(), kept.Result.Times(row));
  vtkTable::GetData(outputs, CURVES)->ShallowCopy(kept.Table);
}
