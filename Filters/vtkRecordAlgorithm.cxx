// SPDX-License-Identifier: BSD-3-Clause
#include "vtkRecordAlgorithm.h"

#include "Execution.h"
#include "ParaViewRanks.h"
#include "ParallelRecord.h"
#include "RecordArrays.h"
#include "RecordGatherer.h"
#include "Solver/Core/Error.h"
#include "vtkRecordSource.h"

#include <vtkAlgorithmOutput.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkStreamingDemandDrivenPipeline.h>
#include <vtkWeakPointer.h>

namespace
{

using multiscale::Error;
using multiscale::SignalChoice;
using Pipeline = vtkStreamingDemandDrivenPipeline;

/// The part of the progress bar that asking for each step takes, when that is needed.
constexpr double SweepShare = 0.5;

SignalChoice ChosenSignal(vtkRecordAlgorithm* filter)
{
  const char* name = filter->GetInputArrayInformation(0)->Get(vtkDataObject::FIELD_NAME());
  return { name ? name : "", filter->GetSignalComponent() };
}

/// The source whose own values are the signal, if no filter stands between.
vtkRecordSource* DirectSource(vtkAlgorithm* filter, const SignalChoice& signal)
{
  int port = 0;
  vtkAlgorithm* producer = filter->GetInputAlgorithm(0, 0, port);
  // ParaView puts one of these behind each port. It only adds arrays that a consumer asks for.
  if (producer->IsA("vtkPVPostFilter"))
  {
    producer = producer->GetInputAlgorithm(0, 0, port);
  }
  const bool wantsValues = signal.Array.empty() || signal.Array == multiscale::arrays::Value;
  return port == 0 && wantsValues && signal.Component <= 0 ? vtkRecordSource::SafeDownCast(producer)
                                                           : nullptr;
}

Pipeline* Upstream(vtkAlgorithm* filter)
{
  return Pipeline::SafeDownCast(filter->GetInputExecutive());
}

std::vector<double> InputTimes(vtkInformation* input)
{
  const double* times = input->Get(Pipeline::TIME_STEPS());
  if (!times)
  {
    throw Error("The input has no time steps. Open a station series, a .pvd file or a file series, "
                "and look for an earlier error if you did.");
  }
  return { times, times + input->Length(Pipeline::TIME_STEPS()) };
}

} // namespace

/// A record, and what it was gathered from.
class vtkRecordAlgorithm::Gathered
{
public:
  bool IsCurrent(vtkRecordAlgorithm* filter) const
  {
    const SignalChoice signal = ChosenSignal(filter);
    if (!this->Record || !(this->Signal == signal))
    {
      return false;
    }
    if (!this->Direct)
    {
      return this->Connection == filter->GetInputConnection(0, 0) &&
        this->InputTime == Upstream(filter)->GetPipelineMTime();
    }
    const vtkRecordSource* source = DirectSource(filter, signal);
    return source && (!this->OfSource || source->GetRecord() == this->OfSource);
  }

  /// Returns the part of the progress bar that it used.
  double Gather(vtkRecordAlgorithm* filter)
  {
    *this = {};
    filter->ForgetRecord();
    this->Signal = ChosenSignal(filter);
    vtkRecordSource* source = DirectSource(filter, this->Signal);
    const bool first = multiscale::ParaViewRanks().Own() == 0;
    this->Direct = multiscale::OnAnyRank(first && source && source->GetRecord());
    std::shared_ptr<const multiscale::Record> record;
    if (!this->Direct)
    {
      record = this->Sweep(filter);
      this->Connection = filter->GetInputConnection(0, 0);
      this->InputTime = Upstream(filter)->GetPipelineMTime();
    }
    else if (first)
    {
      record = this->OfSource = source->GetRecord();
      this->Sites = source->GetSites();
    }
    multiscale::JoinPieces(record, this->Sites);
    if (!filter->TakesSpreadRecord())
    {
      multiscale::CollectOnFirstRank(record);
    }
    this->Record = std::move(record);
    return this->Direct ? 0 : SweepShare;
  }

  /// A source may state other units, or another coordinate system, of the same record.
  void RenewStatements(vtkRecordAlgorithm* filter)
  {
    if (this->OfSource)
    {
      this->Sites->SetFieldData(DirectSource(filter, this->Signal)->GetSites()->GetFieldData());
    }
  }

  std::shared_ptr<const multiscale::Record> Record;
  vtkSmartPointer<vtkPolyData> Sites;

private:
  /// Updates the input itself instead of using CONTINUE_EXECUTING, with which the executive loops
  /// for ever when a step fails upstream, as a damaged file of a series does.
  std::shared_ptr<const multiscale::Record> Sweep(vtkRecordAlgorithm* filter)
  {
    vtkInformation* input = filter->GetInputInformation();
    const std::vector<double> times = InputTimes(input);
    multiscale::RecordGatherer gatherer(times, this->Signal);
    multiscale::Monitor monitor(multiscale::ProgressOf(filter));
    monitor.Stage("Gathering time steps", SweepShare);
    for (std::size_t step = 0; step < times.size(); ++step)
    {
      // Learns whether another rank has failed, before a filter upstream waits for that one.
      multiscale::OnAnyRank(false);
      input->Set(Pipeline::UPDATE_TIME_STEP(), times[step]);
      if (!Upstream(filter)->Update(filter->GetInputConnection(0, 0)->GetIndex()))
      {
        throw Error("The input failed at time ", times[step], ". Mend or remove that step.");
      }
      // First, since a step that was aborted upstream is empty.
      monitor.Advance((step + 1.0) / times.size());
      gatherer.Add(step, vtkDataObject::GetData(input));
    }
    auto record = gatherer.Finish();
    this->Sites = gatherer.GetSites();
    return record;
  }

  /// Whether a source handed it over, and on the first rank what it gave.
  bool Direct = false;
  std::shared_ptr<const multiscale::Record> OfSource;

  vtkWeakPointer<vtkAlgorithmOutput> Connection;
  vtkMTimeType InputTime = 0;
  SignalChoice Signal;
};

vtkRecordAlgorithm::vtkRecordAlgorithm()
  : Kept(std::make_unique<Gathered>())
{
}

vtkRecordAlgorithm::~vtkRecordAlgorithm() = default;

void vtkRecordAlgorithm::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "SignalComponent: " << this->SignalComponent << "\n";
}

int vtkRecordAlgorithm::FillInputPortInformation(int, vtkInformation* info)
{
  info->Set(vtkAlgorithm::INPUT_REQUIRED_DATA_TYPE(), "vtkDataSet");
  info->Append(vtkAlgorithm::INPUT_REQUIRED_DATA_TYPE(), "vtkCompositeDataSet");
  return 1;
}

int vtkRecordAlgorithm::RequestInformation(
  vtkInformation*, vtkInformationVector**, vtkInformationVector* outputs)
{
  // Either key on any port makes a move of the time slider run the filter again.
  for (int port = 0; port < this->GetNumberOfOutputPorts(); ++port)
  {
    outputs->GetInformationObject(port)->Remove(Pipeline::TIME_STEPS());
    outputs->GetInformationObject(port)->Remove(Pipeline::TIME_RANGE());
  }
  return 1;
}

int vtkRecordAlgorithm::RequestData(
  vtkInformation*, vtkInformationVector**, vtkInformationVector* outputs)
{
  const auto work = [&]
  {
    const bool stale = multiscale::OnAnyRank(!this->Kept->IsCurrent(this));
    const double done = stale ? this->Kept->Gather(this) : 0;
    this->Kept->RenewStatements(this);
    this->ProcessRecord(
      *this->Kept->Record, this->Kept->Sites, multiscale::ProgressOf(this, done), outputs);
  };
  return multiscale::Execute(this, outputs, [&] { multiscale::RunOnAllRanks(work); });
}
