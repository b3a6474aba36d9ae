// SPDX-License-Identifier: BSD-3-Clause
/**
 * @class vtkTracerSimulator
 * @brief A tracer record from a simulated aquifer, with the truth behind it.
 *
 * Solves equations 5 and 6 of Janoos, Denli and Subrahmanya (2014). Lengths are in cells of the
 * grid and times in steps of one second. Solver/Simulate/SimulationOptions.h explains the settings.
 */
#pragma once

#include "vtkRecordSource.h"

#include <string> // For the site's name

class MULTISCALEGRAPHFILTERS_EXPORT vtkTracerSimulator : public vtkRecordSource
{
public:
  static vtkTracerSimulator* New();
  vtkTypeMacro(vtkTracerSimulator, vtkRecordSource);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  enum Ports
  {
    SITES,
    AQUIFER,       ///< An image with the cell arrays Permeability and Velocity.
    TRUE_RESPONSE, ///< A table of the curves after one unit at SourceSite, with their 90% bands.
    INJECTION_LOG  ///< A table of the slugs.
  };

  enum InjectionKinds
  {
    CONTINUOUS,
    RARE,
    SLUGS,
    LEAKS
  };

  ///@{
  /// The record.
  vtkSetMacro(NumberOfSites, int);
  vtkGetMacro(NumberOfSites, int);
  vtkSetMacro(NumberOfSteps, int);
  vtkGetMacro(NumberOfSteps, int);
  vtkSetClampMacro(Injections, int, CONTINUOUS, LEAKS);
  vtkGetMacro(Injections, int);
  vtkSetMacro(NumberOfInjectors, int);
  vtkGetMacro(NumberOfInjectors, int);
  vtkSetMacro(NumberOfReleases, int);
  vtkGetMacro(NumberOfReleases, int);
  vtkSetMacro(ReleaseDuration, int);
  vtkGetMacro(ReleaseDuration, int);
  vtkSetMacro(SampleSources, bool);
  vtkGetMacro(SampleSources, bool);
  vtkSetMacro(MeasurementNoise, double);
  vtkGetMacro(MeasurementNoise, double);
  vtkSetMacro(Seed, int);
  vtkGetMacro(Seed, int);
  ///@}

  ///@{
  /// The aquifer.
  vtkSetMacro(ChannelSpeed, double);
  vtkGetMacro(ChannelSpeed, double);
  vtkSetMacro(PermeabilityContrast, double);
  vtkGetMacro(PermeabilityContrast, double);
  vtkSetMacro(Diffusivity, double);
  vtkGetMacro(Diffusivity, double);
  vtkSetMacro(Dispersivity, double);
  vtkGetMacro(Dispersivity, double);
  vtkSetMacro(PressureFluctuation, double);
  vtkGetMacro(PressureFluctuation, double);
  ///@}

  ///@{
  /// The source of the true response, and its length in steps. An empty name, the default, takes
  /// the first site that lies in a channel.
  vtkSetMacro(SourceSite, std::string);
  vtkGetMacro(SourceSite, std::string);
  vtkSetMacro(Horizon, int);
  vtkGetMacro(Horizon, int);
  ///@}

  vtkTracerSimulator(const vtkTracerSimulator&) = delete;
  void operator=(const vtkTracerSimulator&) = delete;

protected:
  vtkTracerSimulator();
  ~vtkTracerSimulator() override;

  int FillOutputPortInformation(int port, vtkInformation* info) override;
  int RequestInformation(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;

  std::shared_ptr<const multiscale::Record> MakeRecord() override;
  std::vector<double> ListTimes() override;
  void AnnotateSites(vtkPolyData* sites) override;
  void FillOtherPorts(vtkInformationVector* outputs) override;

private:
  int NumberOfSites = 275;
  int NumberOfSteps = 12500;
  int Injections = CONTINUOUS;
  int NumberOfInjectors = 0;
  int NumberOfReleases = 3;
  int ReleaseDuration = 1;
  bool SampleSources = true;
  double MeasurementNoise = 0.05;
  int Seed = 0;
  double ChannelSpeed = 0.7;
  double PermeabilityContrast = 80;
  double Diffusivity = 0.05;
  double Dispersivity = 0.5;
  double PressureFluctuation = 0.1;
  std::string SourceSite;
  int Horizon = 200;

  struct vtkInternals;
  std::unique_ptr<vtkInternals> Internals;
};
