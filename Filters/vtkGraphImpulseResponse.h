// SPDX-License-Identifier: BSD-3-Clause
/**
 * @class vtkGraphImpulseResponse
 * @brief Where a release at one site goes and when, or where what a site sees may have come from.
 *
 * The input is either graph of vtkMultiscaleGraph, of which only the model in the field data is
 * read. The optional second input is a selection of one site. Port 0 is the sites, with
 * time counted from the release. Port 1 is a table of their curves.
 */
#pragma once

#include "MultiscaleGraphFiltersModule.h" // For the export macro

#include <vtkPolyDataAlgorithm.h>

#include <memory> // For the kept response
#include <string> // For the names

class vtkStringArray;

class MULTISCALEGRAPHFILTERS_EXPORT vtkGraphImpulseResponse : public vtkPolyDataAlgorithm
{
public:
  static vtkGraphImpulseResponse* New();
  vtkTypeMacro(vtkGraphImpulseResponse, vtkPolyDataAlgorithm);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  enum Ports
  {
    RESPONSE_MAP,
    CURVES
  };

  enum Places
  {
    SITE,
    COMPONENT,
    SELECTED_SITE,
    POINT
  };

  enum Directions
  {
    DOWNSTREAM,
    UPSTREAM
  };

  enum Releases
  {
    IMPULSE,
    STEP,
    PULSE,
    CONCENTRATION,
    MASS
  };

  ///@{
  /// Where the release is: at SourceSite, in SourceComponent, at the selected site, or at
  /// SourcePoint, which then is one more site. An empty SourceSite, the default, stands for the
  /// site with the widest reach.
  vtkSetClampMacro(ImpulseAt, int, SITE, POINT);
  vtkGetMacro(ImpulseAt, int);
  vtkSetMacro(SourceSite, std::string);
  vtkGetMacro(SourceSite, std::string);
  vtkSetMacro(SourceComponent, int);
  vtkGetMacro(SourceComponent, int);
  vtkSetVector3Macro(SourcePoint, double);
  vtkGetVector3Macro(SourcePoint, double);
  ///@}

  ///@{
  /// Upstream, each curve is what the chosen place sees of a release at the curve's site.
  vtkSetClampMacro(Direction, int, DOWNSTREAM, UPSTREAM);
  vtkGetMacro(Direction, int);
  ///@}

  ///@{
  /// As in multiscale::ReleaseShape, with its Size and Length.
  vtkSetClampMacro(Release, int, IMPULSE, MASS);
  vtkGetMacro(Release, int);
  vtkSetMacro(ReleaseSize, double);
  vtkGetMacro(ReleaseSize, double);
  vtkSetMacro(ReleaseLength, double);
  vtkGetMacro(ReleaseLength, double);
  ///@}

  ///@{
  /// Of the substance, against the one that was measured. A HalfLife of zero stands for no decay.
  vtkSetMacro(Retardation, double);
  vtkGetMacro(Retardation, double);
  vtkSetMacro(HalfLife, double);
  vtkGetMacro(HalfLife, double);
  ///@}

  ///@{
  /// The number of steps. Zero runs until the response has died away.
  vtkSetMacro(Horizon, int);
  vtkGetMacro(Horizon, int);
  ///@}

  ///@{
  /// The share of the bootstrap replicates that the bands hold. Zero computes none.
  vtkSetMacro(BandLevel, double);
  vtkGetMacro(BandLevel, double);
  ///@}

  ///@{
  /// The level behind the arrays LimitTime and TimeAboveLimit.
  vtkSetMacro(Limit, double);
  vtkGetMacro(Limit, double);
  ///@}

  ///@{
  /// The input's point array behind MassRecovered and a release of a MASS. Empty or "None" for
  /// none.
  vtkSetMacro(Discharge, std::string);
  vtkGetMacro(Discharge, std::string);
  ///@}

  ///@{
  /// For user interfaces, as of the last request for information: the sites, with the one of the
  /// widest reach first; the few curves that peak highest, apart from the source's; and that peak.
  vtkStringArray* GetSiteNames();
  vtkStringArray* GetStrongestCurves();
  double GetHighestPeak();
  ///@}

  vtkGraphImpulseResponse(const vtkGraphImpulseResponse&) = delete;
  void operator=(const vtkGraphImpulseResponse&) = delete;

protected:
  vtkGraphImpulseResponse();
  ~vtkGraphImpulseResponse() override;

  int FillInputPortInformation(int port, vtkInformation* info) override;
  int FillOutputPortInformation(int port, vtkInformation* info) override;
  int RequestInformation(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;
  int RequestData(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;

private:
  int ImpulseAt = SITE;
  std::string SourceSite;
  int SourceComponent = 0;
  double SourcePoint[3] = { 0, 0, 0 };
  int Direction = DOWNSTREAM;
  int Release = IMPULSE;
  double ReleaseSize = 1;
  double ReleaseLength = 0;
  double Retardation = 1;
  double HalfLife = 0;
  int Horizon = 0;
  double BandLevel = 0.9;
  double Limit = 0.01;
  std::string Discharge = "None";

  class vtkInternals;
  std::unique_ptr<vtkInternals> Internals;
};
