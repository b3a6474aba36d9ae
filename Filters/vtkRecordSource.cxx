// SPDX-License-Identifier: BSD-3-Clause
#include "vtkRecordSource.h"

#include "Dates.h"
#include "Execution.h"
#include "ParaViewRanks.h"
#include "RecordArrays.h"

#include <vtkDoubleArray.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkPointData.h>
#include <vtkStreamingDemandDrivenPipeline.h>

#include <algorithm>

namespace
{

using multiscale::Index;
using Pipeline = vtkStreamingDemandDrivenPipeline;

Index NearestStep(const multiscale::Vector& times, double time)
{
  const Index next = std::lower_bound(times.begin(), times.end() - 1, time) - times.begin();
  return next > 0 && time - times[next - 1] < times[next] - time ? next - 1 : next;
}

void AddStep(const multiscale::Record& record, Index step, vtkPolyData* output)
{
  vtkNew<vtkDoubleArray> values;
  values->SetName(multiscale::arrays::Value);
  values->SetNumberOfValues(record.Values->cols());
  std::copy_n(record.Values->row(step).data(), record.Values->cols(), values->GetPointer(0));
  output->GetPointData()->SetScalars(values);

  if (!record.ForcingNames.empty())
  {
    vtkNew<vtkDoubleArray> forcing;
    forcing->SetName(multiscale::arrays::Forcing);
    forcing->SetNumberOfComponents(record.Forcing.cols());
    for (int series = 0; series < record.Forcing.cols(); ++series)
    {
      forcing->SetComponentName(series, record.ForcingNames[series].c_str());
      forcing->InsertNextValue(record.Forcing(step, series));
    }
    output->GetFieldData()->AddArray(forcing);
  }
  vtkFieldData* fields = output->GetFieldData();
  multiscale::SetFieldText(
    fields, multiscale::arrays::Date, multiscale::DateText(fields, record.Times[step]));
  output->GetInformation()->Set(vtkDataObject::DATA_TIME_STEP(), record.Times[step]);
}

} // namespace

vtkRecordSource::vtkRecordSource()
{
  this->SetNumberOfInputPorts(0);
}

vtkRecordSource::~vtkRecordSource() = default;

std::vector<double> vtkRecordSource::ListTimes()
{
  this->UpdateRecord();
  return { this->Held->Times.begin(), this->Held->Times.end() };
}

void vtkRecordSource::UpdateRecord()
{
  if (this->Failure)
  {
    std::rethrow_exception(this->Failure);
  }
  if (!this->Held)
  {
    auto record = this->MakeRecord();
    auto sites = multiscale::MakeSites(*record);
    this->AnnotateSites(sites);
    this->Held = std::move(record);
    this->Sites = sites;
  }
}

int vtkRecordSource::RequestInformation(
  vtkInformation*, vtkInformationVector**, vtkInformationVector* outputs)
{
  this->Held = nullptr;
  this->Sites = nullptr;
  this->Failure = nullptr;
  std::vector<double> times;
  try
  {
    times = this->ListTimes();
  }
  catch (const std::exception&)
  {
    // ParaView asks for information while properties are still being set: too early to complain.
    this->Failure = std::current_exception();
  }
  if (multiscale::ParaViewRanks().Own() != 0)
  {
    this->Held = nullptr;
    this->Sites = nullptr;
    this->ReleaseRecord();
  }

  vtkInformation* info = outputs->GetInformationObject(0);
  info->Remove(Pipeline::TIME_STEPS());
  info->Remove(Pipeline::TIME_RANGE());
  if (!times.empty())
  {
    const double range[] = { times.front(), times.back() };
    info->Set(Pipeline::TIME_STEPS(), times.data(), static_cast<int>(times.size()));
    info->Set(Pipeline::TIME_RANGE(), range, 2);
  }
  return 1;
}

int vtkRecordSource::RequestData(
  vtkInformation*, vtkInformationVector**, vtkInformationVector* outputs)
{
  return multiscale::Execute(this, outputs,
    [&]
    {
      this->UpdateRecord();
      vtkInformation* info = outputs->GetInformationObject(0);
      const Index step = info->Has(Pipeline::UPDATE_TIME_STEP())
        ? NearestStep(this->Held->Times, info->Get(Pipeline::UPDATE_TIME_STEP()))
        : 0;
      vtkPolyData* output = vtkPolyData::GetData(info);
      output->ShallowCopy(this->Sites);
      AddStep(*this->Held, step, output);
      this->FillOtherPorts(outputs);
    });
}
