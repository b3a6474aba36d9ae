// SPDX-License-Identifier: BSD-3-Clause
#include "vtkGraphImpulseResponse.h"

#include "Columns.h"
#include "Curves.h"
#include "Dates.h"
#include "Execution.h"
#include "InputModel.h"
#include "ModelArrays.h"
#include "RecordArrays.h"
#include "ResponseMap.h"
#include "SiteChoice.h"
#include "Solver/Core/Error.h"
#include "SpillArrays.h"

#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkObjectFactory.h>
#include <vtkStreamingDemandDrivenPipeline.h>
#include <vtkStringArray.h>
#include <vtkTable.h>

#include <algorithm>
#include <cmath>
#include <numeric>

using namespace multiscale;
using Pipeline = vtkStreamingDemandDrivenPipeline;

vtkStandardNewMacro(vtkGraphImpulseResponse);

/// The response is made in two parts, and kept while the time slider moves. Its curves alone give
/// the time steps, which ParaView asks for early and often. The bands wait for the request for
/// data.
class vtkGraphImpulseResponse::vtkInternals
{
public:
  void UpdateCurves(vtkGraphImpulseResponse* filter, vtkPolyData* graph, vtkDataObject* selection)
  {
    Responder& fitted = this->Input.Of(graph);
    if (this->ListedStamp != ModelStamp(graph))
    {
      this->WidestReach = fitted.WidestReach();
      ListSites(fitted.GetModel().Names, this->WidestReach, this->SiteNames);
      this->ListedStamp = ModelStamp(graph);
    }
    const vtkMTimeType changed =
      std::max({ filter->GetMTime(), graph->GetMTime(), selection ? selection->GetMTime() : 0 });
    if (this->Computed > changed)
    {
      return;
    }
    this->Map = nullptr;
    this->WithPoint.reset();
    if (filter->ImpulseAt == POINT)
    {
      this->WithPoint.emplace(WithSiteAt(fitted.GetModel(), Eigen::Vector3d(filter->SourcePoint)));
    }
    Responder& responder = this->WithPoint ? *this->WithPoint : fitted;
    this->Options = this->ChooseOptions(filter, responder.GetModel(), selection);
    this->Options.Discharge =
      ReadDischarge(graph, filter->Discharge, fitted.GetModel().Names.size());
    if (Vector& discharge = this->Options.Discharge; this->WithPoint && discharge.size() > 0)
    {
      discharge.conservativeResizeLike(Vector::Constant(discharge.size() + 1, Missing));
    }
    Monitor monitor(ProgressOf(filter));
    this->Result = responder.Respond(this->Options, &monitor);
    this->NameCurves(responder.GetModel());
    this->Computed.Modified();
  }

  void UpdateOutputs(vtkGraphImpulseResponse* filter, vtkPolyData* graph)
  {
    if (this->Map)
    {
      return;
    }
    Responder& responder = this->WithPoint ? *this->WithPoint : this->Input.Of(graph);
    if (!this->Result.DiedAway)
    {
      vtkWarningWithObjectMacro(filter,
        "The response has not died away after "
          << this->Result.Curves.rows()
          << " steps, so Exposure and ArrivalTime depend on where it ends. Set Horizon to choose."
          << (filter->Release < CONCENTRATION
                 ? " For a spill, set Release to Concentration or Mass."
                 : ""));
    }
    this->Options.BandLevel = filter->BandLevel;
    Monitor monitor(ProgressOf(filter));
    responder.AddBands(this->Options, this->Result, &monitor);

    std::vector<Breakthrough> curves(responder.GetModel().Names.size());
    for (std::size_t site = 0; site < curves.size(); ++site)
    {
      curves[site] =
        DescribeCurve(this->Result.Curves.col(site), this->Result.TimeStep, filter->Limit);
    }
    vtkSmartPointer<vtkPolyData> map = MakeResponseMap(responder.GetModel(), curves);
    AddNotes(graph, map);
    if (const ResponseOptions& options = this->Options; responder.GetModel().Sources &&
        options.At == SourceKind::Site && options.Direction == FlowDirection::Downstream)
    {
      AttachSpill({ responder.GetModel().Positions.col(options.Source),
                    this->Result.Curves.col(options.Source), this->Result.TimeStep,
                    options.Retardation, options.HalfLife },
        graph, map);
    }
    AddColumn(
      map->GetFieldData(), arrays::TimeStep, 1, [&](Index) { return this->Result.TimeStep; });
    SetFieldText(map->GetFieldData(), "Source", this->Names[this->SourceColumn]);
    if (this->Options.Discharge.size() > 0)
    {
      AddMassRecovered(curves, this->Options.Discharge, this->Observer(), map);
    }
    this->Table = vtkSmartPointer<vtkTable>::New();
    FillCurves(this->Result, this->Names, this->Result.TimeStep, this->Table);
    NoteCurveUnit(graph->GetFieldData(), this->Table->GetFieldData());
    this->Map = map;
  }

  Response Result;
  vtkSmartPointer<vtkPolyData> Map;
  vtkSmartPointer<vtkTable> Table;
  vtkNew<vtkStringArray> SiteNames;
  vtkNew<vtkStringArray> StrongestCurves;
  double HighestPeak = 0;

private:
  ResponseOptions ChooseOptions(
    vtkGraphImpulseResponse* filter, const multiscale::Model& model, vtkDataObject* selection) const
  {
    ResponseOptions options;
    if (filter->ImpulseAt == SELECTED_SITE)
    {
      options.Source = SelectedSite(model, selection);
    }
    else if (filter->ImpulseAt == POINT)
    {
      options.Source = static_cast<int>(model.Names.size()) - 1;
      if (filter->Release == MASS && filter->Direction == DOWNSTREAM)
      {
        throw Error("A point has no discharge to take up a mass. Set Release to Concentration.");
      }
    }
    else if (filter->ImpulseAt == COMPONENT)
    {
      options.At = SourceKind::Component;
      options.Source = filter->SourceComponent;
    }
    else
    {
      options.Source =
        filter->SourceSite.empty() ? this->WidestReach : FindSite(model.Names, filter->SourceSite);
    }
    options.Direction = static_cast<FlowDirection>(filter->Direction);
    options.Shape = static_cast<ReleaseShape>(filter->Release);
    options.Size = filter->ReleaseSize;
    options.Length = filter->ReleaseLength;
    options.Retardation = filter->Retardation;
    options.HalfLife = filter->HalfLife;
    options.Horizon = filter->Horizon;
    options.BandLevel = 0;
    return options;
  }

  void NameCurves(const multiscale::Model& model)
  {
    const auto sites = static_cast<Index>(model.Names.size());
    const Index columns = this->Result.Curves.cols();
    this->Names = model.Names;
    for (Index column = sites; column < columns; ++column)
    {
      this->Names.push_back(ComponentName(column - sites));
    }
    this->Names = ColumnNames(std::move(this->Names));

    // A release in a component is best seen in the other components.
    const Index first = this->Options.At == SourceKind::Site ? 0 : sites;
    this->SourceColumn = first + this->Options.Source;
    const Vector peaks = this->Result.Curves.colwise().maxCoeff();
    std::vector<Index> order(columns - first);
    std::iota(order.begin(), order.end(), first);
    order.erase(std::remove_if(order.begin(), order.end(),
                  [&](Index column) { return column == this->SourceColumn || peaks[column] <= 0; }),
      order.end());
    std::stable_sort(
      order.begin(), order.end(), [&](Index a, Index b) { return peaks[a] > peaks[b]; });
    constexpr std::size_t few = 5;
    order.resize(std::clamp<std::size_t>(order.size(), 1, few), this->SourceColumn);
    this->StrongestCurves->Reset();
    for (const Index column : order)
    {
      this->StrongestCurves->InsertNextValue(this->Names[column]);
    }
    this->HighestPeak = peaks[order.front()];
  }

  int Observer() const
  {
    if (this->Options.Direction == FlowDirection::Downstream)
    {
      return -1;
    }
    if (this->Options.At == SourceKind::Component)
    {
      throw Error(
        "A component has no discharge. Look upstream of a site, or set Discharge to None.");
    }
    return this->Options.Source;
  }

  InputModel Input;
  std::optional<Responder> WithPoint;
  vtkMTimeType ListedStamp = 0;
  int WidestReach = 0;
  ResponseOptions Options;
  std::vector<std::string> Names;
  Index SourceColumn = 0;
  vtkTimeStamp Computed;
};

vtkGraphImpulseResponse::vtkGraphImpulseResponse()
  : Internals(std::make_unique<vtkInternals>())
{
  this->SetNumberOfInputPorts(2);
  this->SetNumberOfOutputPorts(2);
}

vtkGraphImpulseResponse::~vtkGraphImpulseResponse() = default;

void vtkGraphImpulseResponse::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "ImpulseAt: " << this->ImpulseAt << "\n"
     << indent << "SourceSite: " << this->SourceSite << "\n"
     << indent << "SourceComponent: " << this->SourceComponent << "\n"
     << indent << "Direction: " << this->Direction << "\n"
     << indent << "Release: " << this->Release << "\n"
     << indent << "Horizon: " << this->Horizon << "\n";
}

vtkStringArray* vtkGraphImpulseResponse::GetSiteNames()
{
  return this->Internals->SiteNames;
}

vtkStringArray* vtkGraphImpulseResponse::GetStrongestCurves()
{
  return this->Internals->StrongestCurves;
}

double vtkGraphImpulseResponse::GetHighestPeak()
{
  return this->Internals->HighestPeak;
}

int vtkGraphImpulseResponse::FillInputPortInformation(int port, vtkInformation* info)
{
  info->Set(vtkAlgorithm::INPUT_REQUIRED_DATA_TYPE(), port == 0 ? "vtkPolyData" : "vtkSelection");
  info->Set(vtkAlgorithm::INPUT_IS_OPTIONAL(), port);
  return 1;
}

int vtkGraphImpulseResponse::FillOutputPortInformation(int port, vtkInformation* info)
{
  info->Set(vtkDataObject::DATA_TYPE_NAME(), port == CURVES ? "vtkTable" : "vtkPolyData");
  return 1;
}

int vtkGraphImpulseResponse::RequestInformation(
  vtkInformation*, vtkInformationVector**, vtkInformationVector* outputs)
{
  for (const int port : { RESPONSE_MAP, CURVES })
  {
    outputs->GetInformationObject(port)->Remove(Pipeline::TIME_STEPS());
    outputs->GetInformationObject(port)->Remove(Pipeline::TIME_RANGE());
  }
  auto* graph = vtkPolyData::SafeDownCast(UpdatedInput(this, 0));
  vtkDataObject* selection = UpdatedInput(this, 1);
  if (TryEarly([&] { this->Internals->UpdateCurves(this, graph, selection); }))
  {
    std::vector<double> times(this->Internals->Result.Curves.rows());
    for (std::size_t step = 0; step < times.size(); ++step)
    {
      times[step] = static_cast<double>(step) * this->Internals->Result.TimeStep;
    }
    const double range[] = { times.front(), times.back() };
    vtkInformation* info = outputs->GetInformationObject(RESPONSE_MAP);
    info->Set(Pipeline::TIME_STEPS(), times.data(), static_cast<int>(times.size()));
    info->Set(Pipeline::TIME_RANGE(), range, 2);
  }
  return 1;
}

int vtkGraphImpulseResponse::RequestData(
  vtkInformation* request, vtkInformationVector** inputs, vtkInformationVector* outputs)
{
  return ExecuteOnFirstPiece(this, request, outputs,
    [&]
    {
      vtkInternals& kept = *this->Internals;
      vtkPolyData* graph = vtkPolyData::GetData(inputs[0]);
      kept.UpdateCurves(this, graph, vtkDataObject::GetData(inputs[1]));
      kept.UpdateOutputs(this, graph);

      // Without a request for a time, the key reads as 0.
      const double time =
        outputs->GetInformationObject(RESPONSE_MAP)->Get(Pipeline::UPDATE_TIME_STEP());
      const auto last = static_cast<double>(kept.Result.Curves.rows() - 1);
      const double step = std::fmax(0, std::fmin(std::round(time / kept.Result.TimeStep), last));
      vtkPolyData* map = vtkPolyData::GetData(outputs, RESPONSE_MAP);
      map->ShallowCopy(kept.Map);
      AddResponseStep(kept.Result, static_cast<Index>(step), map);
      SetFieldText(map->GetFieldData(), arrays::Date,
        DurationText(map->GetFieldData(), step * kept.Result.TimeStep) + " after the release");
      map->GetInformation()->Set(vtkDataObject::DATA_TIME_STEP(), step * kept.Result.TimeStep);
      vtkTable::GetData(outputs, CURVES)->ShallowCopy(kept.Table);
    });
}
