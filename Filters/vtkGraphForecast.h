// SPDX-License-Identifier: BSD-3-Clause
/**
 * @class vtkGraphForecast
 * @brief What each site will measure if the sources go on, or stop.
 *
 * Input 0 is a record, as for vtkMultiscaleGraph. Input 1 is either of that filter's graphs. Port 0
 * is the sites over time, on the record's axis. Port 1 is a table of their curves.
 */
#pragma once

#include "vtkRecordAlgorithm.h"

class vtkStringArray;

class MULTISCALEGRAPHFILTERS_EXPORT vtkGraphForecast : public vtkRecordAlgorithm
{
public:
  static vtkGraphForecast* New();
  vtkTypeMacro(vtkGraphForecast, vtkRecordAlgorithm);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  enum Ports
  {
    FORECAST_MAP,
    CURVES
  };

  enum Scenarios
  {
    CONTINUE,
    STOP
  };

  ///@{
  /// The sources go on at their recent level, or end at StopTime. Zero is the end of the record.
  vtkSetClampMacro(Scenario, int, CONTINUE, STOP);
  vtkGetMacro(Scenario, int);
  vtkSetMacro(StopTime, double);
  vtkGetMacro(StopTime, double);
  ///@}

  ///@{
  /// How far past the end of the record to go. Zero goes as far as the record is long.
  vtkSetMacro(Duration, double);
  vtkGetMacro(Duration, double);
  ///@}

  ///@{
  /// The value, with the background, behind LimitTime and ClearTime. Zero stands for none.
  vtkSetMacro(Limit, double);
  vtkGetMacro(Limit, double);
  ///@}

  ///@{
  /// The share of the replicates that the bands hold. Zero computes none.
  vtkSetMacro(BandLevel, double);
  vtkGetMacro(BandLevel, double);
  ///@}

  ///@{
  /// For user interfaces, as of the last run: the few curves that change most, and the top of all.
  vtkStringArray* GetStrongestCurves();
  double GetHighestPeak();
  ///@}

  vtkGraphForecast(const vtkGraphForecast&) = delete;
  void operator=(const vtkGraphForecast&) = delete;

protected:
  vtkGraphForecast();
  ~vtkGraphForecast() override;

  int FillOutputPortInformation(int port, vtkInformation* info) override;
  int RequestInformation(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;
  void ProcessRecord(const multiscale::Record& record, vtkPolyData* sites,
    const std::function<multiscale::Verdict(const multiscale::Progress&)>& progress,
    vtkInformationVector* outputs) override;
  void ForgetRecord() override;

private:
  int Scenario = CONTINUE;
  double StopTime = 0;
  double Duration = 0;
  double Limit = 0;
  double BandLevel = 0.9;

  struct vtkInternals;
  std::unique_ptr<vtkInternals> Internals;
};
