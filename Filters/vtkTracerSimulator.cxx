// SPDX-License-Identifier: BSD-3-Clause
#include "vtkTracerSimulator.h"

#include "Columns.h"
#include "Curves.h"
#include "Execution.h"
#include "RecordArrays.h"
#include "SiteChoice.h"
#include "Solver/Simulate/Simulate.h"

#include <vtkCellData.h>
#include <vtkImageData.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkObjectFactory.h>
#include <vtkPointData.h>
#include <vtkStreamingDemandDrivenPipeline.h>
#include <vtkTable.h>

#include <algorithm>
#include <numeric>

using namespace multiscale;

vtkStandardNewMacro(vtkTracerSimulator);

namespace
{

SimulationOptions OptionsOf(vtkTracerSimulator* source)
{
  SimulationOptions options;
  options.Sites = source->GetNumberOfSites();
  options.Steps = source->GetNumberOfSteps();
  options.Injections = static_cast<InjectionKind>(source->GetInjections());
  options.Injectors = source->GetNumberOfInjectors();
  options.Releases = source->GetNumberOfReleases();
  options.ReleaseDuration = source->GetReleaseDuration();
  options.SampleSources = source->GetSampleSources();
  options.Seed = source->GetSeed();
  options.ChannelSpeed = source->GetChannelSpeed();
  options.Contrast = source->GetPermeabilityContrast();
  options.Diffusivity = source->GetDiffusivity();
  options.Dispersivity = source->GetDispersivity();
  options.Fluctuation = source->GetPressureFluctuation();
  options.Noise = source->GetMeasurementNoise();
  return options;
}

void AddVectors(vtkFieldData* fields, const char* name, const Points& vectors)
{
  vtkNew<vtkDoubleArray> array;
  array->SetName(name);
  array->SetNumberOfComponents(3);
  array->SetNumberOfTuples(vectors.cols());
  std::copy_n(vectors.data(), vectors.size(), array->GetPointer(0));
  fields->AddArray(array);
}

void FillGrid(const Aquifer& aquifer, vtkImageData* grid)
{
  const Field& permeability = aquifer.Permeability();
  grid->SetDimensions(permeability.rows() + 1, permeability.cols() + 1, 1);
  AddColumn(grid->GetCellData(), "Permeability", permeability.size(),
    [&](Index cell) { return permeability(cell); });
  grid->GetCellData()->SetActiveScalars("Permeability");
  AddVectors(grid->GetCellData(), "Velocity", aquifer.CellVelocities());
}

void FillLog(const std::vector<Injection>& injections, vtkTable* log)
{
  AddColumn(log->GetRowData(), arrays::Site, injections, &Injection::Site);
  AddColumn(log->GetRowData(), arrays::Time, injections, &Injection::Time);
  AddColumn(log->GetRowData(), "Mass", injections, &Injection::Mass);
  AddColumn(log->GetRowData(), "Duration", injections, &Injection::Duration);
}

} // namespace

/// The ports that do not vary in time, so that a move of the time slider costs nothing.
struct vtkTracerSimulator::vtkInternals
{
  std::shared_ptr<const Simulation> Simulated;
  vtkNew<vtkImageData> Grid;
  vtkNew<vtkTable> Truth;
  vtkNew<vtkTable> Log;
};

vtkTracerSimulator::vtkTracerSimulator()
{
  this->SetNumberOfOutputPorts(4);
}

vtkTracerSimulator::~vtkTracerSimulator() = default;

void vtkTracerSimulator::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "NumberOfSites: " << this->NumberOfSites << "\n"
     << indent << "NumberOfSteps: " << this->NumberOfSteps << "\n"
     << indent << "Injections: " << this->Injections << "\n"
     << indent << "Seed: " << this->Seed << "\n";
}

int vtkTracerSimulator::FillOutputPortInformation(int port, vtkInformation* info)
{
  const char* types[] = { "vtkPolyData", "vtkImageData", "vtkTable", "vtkTable" };
  info->Set(vtkDataObject::DATA_TYPE_NAME(), types[port]);
  return 1;
}

int vtkTracerSimulator::RequestInformation(
  vtkInformation* request, vtkInformationVector** inputs, vtkInformationVector* outputs)
{
  const auto [width, height] = GridSize(OptionsOf(this));
  const int extent[] = { 0, static_cast<int>(width), 0, static_cast<int>(height), 0, 0 };
  outputs->GetInformationObject(AQUIFER)->Set(
    vtkStreamingDemandDrivenPipeline::WHOLE_EXTENT(), extent, 6);
  return this->Superclass::RequestInformation(request, inputs, outputs);
}

std::vector<double> vtkTracerSimulator::ListTimes()
{
  Validate(OptionsOf(this));
  std::vector<double> times(this->NumberOfSteps);
  std::iota(times.begin(), times.end(), 0);
  return times;
}

std::shared_ptr<const Record> vtkTracerSimulator::MakeRecord()
{
  this->Internals = std::make_unique<vtkInternals>();
  Monitor monitor(ProgressOf(this));
  monitor.Stage("Simulating the record", 0.7);
  const auto simulation = std::make_shared<const Simulation>(Simulate(OptionsOf(this), &monitor));
  const Aquifer& aquifer = simulation->Aquifer;
  const std::vector<std::string>& names = simulation->Record.Names;

  monitor.Stage("Simulating the true response", 1);
  const int source =
    this->SourceSite.empty() ? aquifer.FirstSiteInChannel() : FindSite(names, this->SourceSite);
  FillCurves(
    aquifer.TrueResponse(source, this->Horizon, &monitor), names, 1, this->Internals->Truth);
  SetFieldText(this->Internals->Truth->GetFieldData(), "Source", names[source]);
  FillGrid(aquifer, this->Internals->Grid);
  FillLog(simulation->Injections, this->Internals->Log);
  this->Internals->Simulated = simulation;
  return { simulation, &simulation->Record };
}

void vtkTracerSimulator::AnnotateSites(vtkPolyData* sites)
{
  AddVectors(
    sites->GetPointData(), "TrueVelocity", this->Internals->Simulated->Aquifer.SiteVelocities());
}

void vtkTracerSimulator::FillOtherPorts(vtkInformationVector* outputs)
{
  vtkImageData::GetData(outputs, AQUIFER)->ShallowCopy(this->Internals->Grid);
  vtkTable::GetData(outputs, TRUE_RESPONSE)->ShallowCopy(this->Internals->Truth);
  vtkTable::GetData(outputs, INJECTION_LOG)->ShallowCopy(this->Internals->Log);
}
