// SPDX-License-Identifier: BSD-3-Clause
/**
 * @class vtkRecordSource
 * @brief Base of the sources whose port 0 is a record: sites with a value that varies in time.
 *
 * The pipeline gets one time step per request: a vertex per site with the point arrays `Site` and
 * `Value`, and the field arrays `TimeUnit`, `Geographic` and, if there are such series, `Forcing`.
 * A vtkRecordAlgorithm that is connected directly takes the whole record instead, without a copy.
 */
#pragma once

#include "MultiscaleGraphFiltersModule.h" // For the export macro

#include <vtkPolyDataAlgorithm.h>
#include <vtkSmartPointer.h> // For the sites

#include <exception> // For the kept error
#include <memory>    // For the record
#include <vector>    // For the times

namespace multiscale
{
struct Record;
}

class MULTISCALEGRAPHFILTERS_EXPORT vtkRecordSource : public vtkPolyDataAlgorithm
{
public:
  vtkAbstractTypeMacro(vtkRecordSource, vtkPolyDataAlgorithm);

#ifndef __VTK_WRAP__
  /// The whole record, as of the last update. Null if making it failed, and as a rule on all
  /// ranks but the first.
  std::shared_ptr<const multiscale::Record> GetRecord() const
  {
    return this->Held;
  }
#endif

  /// The record's sites, with all arrays that do not vary in time. Null without a record.
  vtkPolyData* GetSites() const
  {
    return this->Sites;
  }

protected:
  vtkRecordSource();
  ~vtkRecordSource() override;

  /// Called at most once after each change of a property. What it throws becomes the error of the
  /// next request for data.
  virtual std::shared_ptr<const multiscale::Record> MakeRecord() = 0;

  /// The record's times. Override it if they are known without the work of making the record.
  virtual std::vector<double> ListTimes();

  /// Frees what MakeRecord keeps. Under MPI only the first rank outputs sites, so the others call
  /// this once they know the times.
  virtual void ReleaseRecord() {}

  /// Adds arrays that do not vary in time, once after each MakeRecord.
  virtual void AnnotateSites(vtkPolyData* vtkNotUsed(sites)) {}

  /// Fills the ports after the first, on each request for data that has a record. It may throw.
  virtual void FillOtherPorts(vtkInformationVector* vtkNotUsed(outputs)) {}

  int RequestInformation(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;
  int RequestData(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;

private:
  vtkRecordSource(const vtkRecordSource&) = delete;
  void operator=(const vtkRecordSource&) = delete;

  /// Throws the kept error if there is no record.
  void UpdateRecord();

  std::shared_ptr<const multiscale::Record> Held;
  vtkSmartPointer<vtkPolyData> Sites;
  std::exception_ptr Failure;
};
