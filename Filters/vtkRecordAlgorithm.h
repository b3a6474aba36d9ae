// SPDX-License-Identifier: BSD-3-Clause
/**
 * @class vtkRecordAlgorithm
 * @brief Base of the filters that turn all time steps of their input into outputs without time.
 *
 * The input is any data set, plain or composite, whose points are sites. The signal is input array
 * 0: by default the active scalars, else the first numeric point array. A vtkRecordSource hands
 * over its whole record at once; any other input is asked for each of its steps. The record is
 * kept until the input or the choice of signal changes.
 */
#pragma once

#include "MultiscaleGraphFiltersModule.h" // For the export macro

#include <vtkPolyDataAlgorithm.h>

#include <functional> // For the progress callback
#include <memory>     // For the kept record

namespace multiscale
{
struct Progress;
struct Record;
enum class Verdict;
}

class MULTISCALEGRAPHFILTERS_EXPORT vtkRecordAlgorithm : public vtkPolyDataAlgorithm
{
public:
  vtkAbstractTypeMacro(vtkRecordAlgorithm, vtkPolyDataAlgorithm);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  ///@{
  /// The component of a vector that is the signal. The default, -1, takes its magnitude.
  vtkSetMacro(SignalComponent, int);
  vtkGetMacro(SignalComponent, int);
  ///@}

protected:
  vtkRecordAlgorithm();
  ~vtkRecordAlgorithm() override;

  /// Fills the outputs. `sites` has one point per site of the record, with the input's point
  /// arrays and its field data on time and geography. An exception becomes the filter's error and
  /// empties the outputs; multiscale::Aborted does that without a message.
  virtual void ProcessRecord(const multiscale::Record& record, vtkPolyData* sites,
    const std::function<multiscale::Verdict(const multiscale::Progress&)>& progress,
    vtkInformationVector* outputs) = 0;

  /// Under MPI, whether the values of a partitioned input may stay on their ranks. Otherwise the
  /// first rank gets them all, and the record means nothing on the others.
  virtual bool TakesSpreadRecord() const { return false; }

  /// Called on all ranks before the record changes.
  virtual void ForgetRecord() = 0;

  int FillInputPortInformation(int port, vtkInformation* info) override;
  int RequestInformation(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;
  int RequestData(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;

private:
  vtkRecordAlgorithm(const vtkRecordAlgorithm&) = delete;
  void operator=(const vtkRecordAlgorithm&) = delete;

  int SignalComponent = -1;

  class Gathered;
  std::unique_ptr<Gathered> Kept;
};
