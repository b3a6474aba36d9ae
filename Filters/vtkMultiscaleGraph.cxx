// SPDX-License-Identifier: BSD-3-Clause
#include "vtkMultiscaleGraph.h"

#include "Dates.h"
#include "Filters/Tables/Injections.h"
#include "FitTables.h"
#include "Graphs.h"
#include "LogArrays.h"
#include "ParaViewRanks.h"
#include "RecordArrays.h"
#include "Solver/Fit.h"

#include <vtkDataArray.h>
#include <vtkInformation.h>
#include <vtkObjectFactory.h>
#include <vtkPointData.h>
#include <vtkTable.h>

namespace
{

using multiscale::Error;

template <typename Field, typename Value>
void Assign(vtkObject* owner, Field& field, Value value)
{
  if (field != static_cast<Field>(value))
  {
    field = static_cast<Field>(value);
    owner->Modified();
  }
}

template <typename Item>
void Append(vtkObject* owner, std::vector<Item>& list, const Item& item)
{
  list.push_back(item);
  owner->Modified();
}

template <typename Item>
void Clear(vtkObject* owner, std::vector<Item>& list)
{
  if (!list.empty())
  {
    list.clear();
    owner->Modified();
  }
}

std::vector<multiscale::NamedEdge> Pairs(
  const char* property, const std::vector<std::string>& names)
{
  if (names.size() % 2 != 0)
  {
    throw Error(property, " has an odd number of names, so '", names.back(),
      "' has no target. Give each edge as the names of its source and its target.");
  }
  std::vector<multiscale::NamedEdge> pairs;
  for (std::size_t i = 0; i < names.size(); i += 2)
  {
    pairs.push_back({ names[i], names[i + 1] });
  }
  return pairs;
}

multiscale::Vector Head(vtkPolyData* sites, const std::string& name)
{
  vtkDataArray* array = sites->GetPointData()->GetArray(name.c_str());
  if (!array || array->GetNumberOfComponents() != 1)
  {
    throw Error("The input has no point array '", name,
      "' with one number per site. Choose another Head, or None.");
  }
  return multiscale::Vector::NullaryExpr(
    array->GetNumberOfTuples(), [array](multiscale::Index site) { return array->GetTuple1(site); });
}

} // namespace

vtkStandardNewMacro(vtkMultiscaleGraph);

vtkMultiscaleGraph::vtkMultiscaleGraph()
  : Settings(std::make_unique<multiscale::Options>())
{
  this->SetNumberOfOutputPorts(VALIDATION_CURVES + 1);
}

vtkMultiscaleGraph::~vtkMultiscaleGraph() = default;

void vtkMultiscaleGraph::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "Method: " << static_cast<int>(this->Settings->Method) << "\n";
  os << indent << "Network: " << static_cast<int>(this->Settings->Network) << "\n";
  os << indent << "HeadArray: " << this->HeadArray << "\n";
  os << indent << "InjectionLog: " << this->InjectionLog << "\n";
}

int vtkMultiscaleGraph::FillOutputPortInformation(int port, vtkInformation* info)
{
  info->Set(vtkDataObject::DATA_TYPE_NAME(), port <= LOCAL_GRAPH ? "vtkPolyData" : "vtkTable");
  return 1;
}

void vtkMultiscaleGraph::ProcessRecord(const multiscale::Record& record, vtkPolyData* sites,
  const multiscale::ProgressCallback& progress, vtkInformationVector* outputs)
{
  if (!this->Fitter)
  {
    this->Fitter = std::make_unique<multiscale::Fitter>(record);
  }
  const multiscale::Options options = this->CompleteOptions(sites);
  const multiscale::Result result = this->Fitter->Fit(options, progress);
  if (result.Summary.Outcome == multiscale::Termination::Aborted)
  {
    throw multiscale::Aborted();
  }
  if (!result.Summary.HasModel())
  {
    throw Error(result.Summary.Reason);
  }
  // Every rank has the model. One copy of the outputs is enough.
  if (multiscale::ParaViewRanks().Own() != 0)
  {
    return;
  }
  for (const std::string& warning : result.Summary.Warnings)
  {
    vtkWarningMacro(<< warning);
  }
  if (result.Summary.Outcome == multiscale::Termination::FinishedEarly)
  {
    vtkWarningMacro(<< result.Summary.Reason);
  }
  multiscale::FillGraphs(result.Model, sites, vtkPolyData::GetData(outputs, GLOBAL_GRAPH),
    vtkPolyData::GetData(outputs, LOCAL_GRAPH));
  const multiscale::PrepareOptions& window = this->Settings->Preparation;
  const std::string dates = multiscale::SpanText(sites->GetFieldData(),
    std::max(record.Times.minCoeff(), window.WindowBegin),
    std::min(record.Times.maxCoeff(), window.WindowEnd));
  for (const int port : { GLOBAL_GRAPH, LOCAL_GRAPH })
  {
    multiscale::SetFieldText(
      vtkPolyData::GetData(outputs, port)->GetFieldData(), multiscale::arrays::Date, dates);
    multiscale::AttachLog(
      options.Transport.Injections, vtkPolyData::GetData(outputs, port)->GetFieldData());
  }
  multiscale::FillLatentSeries(result, vtkTable::GetData(outputs, LATENT_SERIES));
  multiscale::FillSummary(result.Summary, vtkTable::GetData(outputs, SUMMARY));
  multiscale::FillValidationCurves(result.Summary, vtkTable::GetData(outputs, VALIDATION_CURVES));
}

void vtkMultiscaleGraph::ForgetRecord()
{
  this->Fitter.reset();
}

multiscale::Options vtkMultiscaleGraph::CompleteOptions(vtkPolyData* sites) const
{
  multiscale::Options options = *this->Settings;
  // The panel hides these for the other methods, so they must not fail there.
  if (options.Method != multiscale::FitMethod::Transport)
  {
    return options;
  }
  options.Transport.ForbiddenEdges = Pairs("ForbiddenEdges", this->ForbiddenEnds);
  options.Transport.RequiredEdges = Pairs("RequiredEdges", this->RequiredEnds);
  if (!this->HeadArray.empty() && this->HeadArray != "None")
  {
    options.Transport.Head = Head(sites, this->HeadArray);
  }
  if (!this->InjectionLog.empty())
  {
    options.Transport.Injections = multiscale::ReadInjections(this->InjectionLog,
      multiscale::GetFieldText(sites->GetFieldData(), multiscale::arrays::TimeOrigin),
      multiscale::GetFieldText(sites->GetFieldData(), multiscale::arrays::TimeUnit),
      multiscale::IsGeographic(sites->GetFieldData()));
  }
  return options;
}

// clang-format off
#define SETTER(Type, Group, Name)                                                                  \
  void vtkMultiscaleGraph::Set##Name(Type value) { Assign(this, (Group).Name, value); }

SETTER(int, *this->Settings, Method)
SETTER(int, *this->Settings, Network)
SETTER(int, *this->Settings, NumberOfComponents)
SETTER(int, *this->Settings, GlobalLags)
SETTER(int, *this->Settings, LocalLags)
SETTER(int, *this->Settings, Replicates)
SETTER(bool, *this->Settings, ComputeErrors)
SETTER(int, *this->Settings, Seed)
SETTER(int, *this->Settings, Threads)
SETTER(double, *this->Settings, TimeLimit)

SETTER(double, this->Settings->Preparation, TimeStep)
SETTER(bool, this->Settings->Preparation, LogTransform)
SETTER(double, this->Settings->Preparation, Period)
SETTER(bool, this->Settings->Preparation, RemoveSpikes)

SETTER(int, this->Settings->Transport, TracerTest)
SETTER(int, this->Settings->Transport, CommonDrivers)
SETTER(int, this->Settings->Transport, SlowDrivers)
SETTER(int, this->Settings->Transport, Differencing)
SETTER(int, this->Settings->Transport, SameStepTravel)
SETTER(double, this->Settings->Transport, EdgePrice)
SETTER(int, this->Settings->Transport, Neighbours)

SETTER(double, this->Settings->Paper, LatentWeight)
SETTER(double, this->Settings->Paper, GlobalPenalty)
SETTER(double, this->Settings->Paper, OwnLagPenalty)
SETTER(double, this->Settings->Paper, MembershipPenalty)
SETTER(double, this->Settings->Paper, LocalPenalty)
SETTER(double, this->Settings->Paper, MinimumSharpness)
SETTER(double, this->Settings->Paper, FlowSpeed)
SETTER(double, this->Settings->Paper, KernelRidge)
SETTER(bool, this->Settings->Paper, ExpectationMaximization)
SETTER(int, this->Settings->Paper, StartFrom)
SETTER(int, this->Settings->Paper, Starts)
SETTER(int, this->Settings->Paper, Folds)
SETTER(int, this->Settings->Paper, MaximumIterations)
SETTER(double, this->Settings->Paper, Tolerance)
SETTER(int, this->Settings->Paper, CandidateSources)
SETTER(bool, this->Settings->Paper, SkipStartUp)

#undef SETTER
// clang-format on

void vtkMultiscaleGraph::SetTimeWindow(double begin, double end)
{
  const multiscale::PrepareOptions whole;
  const bool given = begin != 0 || end != 0;
  Assign(this, this->Settings->Preparation.WindowBegin, given ? begin : whole.WindowBegin);
  Assign(this, this->Settings->Preparation.WindowEnd, given ? end : whole.WindowEnd);
}

void vtkMultiscaleGraph::AddForbiddenEnd(const std::string& name)
{
  Append(this, this->ForbiddenEnds, name);
}

void vtkMultiscaleGraph::ClearForbiddenEdges()
{
  Clear(this, this->ForbiddenEnds);
}

void vtkMultiscaleGraph::AddRequiredEnd(const std::string& name)
{
  Append(this, this->RequiredEnds, name);
}

void vtkMultiscaleGraph::ClearRequiredEdges()
{
  Clear(this, this->RequiredEnds);
}

void vtkMultiscaleGraph::AddSourceSite(const std::string& name)
{
  Append(this, this->Settings->Transport.SourceSites, name);
}

void vtkMultiscaleGraph::ClearSourceSites()
{
  Clear(this, this->Settings->Transport.SourceSites);
}

void vtkMultiscaleGraph::AddForcingSeries(const std::string& name)
{
  Append(this, this->Settings->Transport.ForcingSeries, name);
}

void vtkMultiscaleGraph::ClearForcingSeries()
{
  Clear(this, this->Settings->Transport.ForcingSeries);
}
