// SPDX-License-Identifier: BSD-3-Clause
/**
 * @class vtkMultiscaleGraph
 * @brief Learns what flows where, and how fast, from time series at many sites.
 *
 * It gives a global graph between components and a local graph between sites, each with one line
 * per edge and with the fitted model in its field data. Each setter sets the field of the same name
 * in multiscale::Options, which explains it and holds its default. Enumerations go by number.
 */
#pragma once

#include "vtkRecordAlgorithm.h"

#include <memory> // For the options
#include <string> // For the names
#include <vector> // For the ends of edges

namespace multiscale
{
class Fitter;
struct Options;
}

class MULTISCALEGRAPHFILTERS_EXPORT vtkMultiscaleGraph : public vtkRecordAlgorithm
{
public:
  static vtkMultiscaleGraph* New();
  vtkTypeMacro(vtkMultiscaleGraph, vtkRecordAlgorithm);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  enum Ports
  {
    GLOBAL_GRAPH,
    LOCAL_GRAPH,
    LATENT_SERIES,
    SUMMARY,
    VALIDATION_CURVES
  };

  ///@{
  /// For every method.
  void SetMethod(int value);
  void SetNetwork(int value);
  void SetNumberOfComponents(int value);
  void SetGlobalLags(int value);
  void SetLocalLags(int value);
  void SetReplicates(int value);
  void SetComputeErrors(bool value);
  void SetSeed(int value);
  void SetThreads(int value);
  void SetTimeLimit(double value);
  ///@}

  ///@{
  /// The time grid. The window from 0 to 0 stands for the whole record.
  void SetTimeStep(double value);
  void SetTimeWindow(double begin, double end);
  void SetLogTransform(bool value);
  void SetPeriod(double value);
  void SetRemoveSpikes(bool value);
  ///@}

  ///@{
  /// For Transport.
  void SetTracerTest(int value);
  void SetCommonDrivers(int value);
  void SetSlowDrivers(int value);
  void SetDifferencing(int value);
  void SetSameStepTravel(int value);
  void SetEdgePrice(double value);
  void SetNeighbours(int value);
  void AddSourceSite(const std::string& name);
  void ClearSourceSites();
  void AddForcingSeries(const std::string& name);
  void ClearForcingSeries();
  ///@}

  ///@{
  /// The names of each edge's source and target, in turn. The fit refuses an odd number.
  void AddForbiddenEnd(const std::string& name);
  void ClearForbiddenEdges();
  void AddRequiredEnd(const std::string& name);
  void ClearRequiredEdges();
  ///@}

  ///@{
  /// The point array down which all flow must run, or "None".
  vtkSetMacro(HeadArray, std::string);
  vtkGetMacro(HeadArray, std::string);
  ///@}

  ///@{
  /// The path of a table of site, time and mass. Empty for none.
  vtkSetMacro(InjectionLog, std::string);
  vtkGetMacro(InjectionLog, std::string);
  ///@}

  ///@{
  /// For the paper's methods.
  void SetLatentWeight(double value);
  void SetGlobalPenalty(double value);
  void SetOwnLagPenalty(double value);
  void SetMembershipPenalty(double value);
  void SetLocalPenalty(double value);
  void SetMinimumSharpness(double value);
  void SetFlowSpeed(double value);
  void SetKernelRidge(double value);
  void SetExpectationMaximization(bool value);
  void SetStartFrom(int value);
  void SetStarts(int value);
  void SetFolds(int value);
  void SetMaximumIterations(int value);
  void SetTolerance(double value);
  void SetCandidateSources(int value);
  void SetSkipStartUp(bool value);
  ///@}

  vtkMultiscaleGraph(const vtkMultiscaleGraph&) = delete;
  void operator=(const vtkMultiscaleGraph&) = delete;

protected:
  vtkMultiscaleGraph();
  ~vtkMultiscaleGraph() override;

  int FillOutputPortInformation(int port, vtkInformation* info) override;
  void ProcessRecord(const multiscale::Record& record, vtkPolyData* sites,
    const std::function<multiscale::Verdict(const multiscale::Progress&)>& progress,
    vtkInformationVector* outputs) override;
  bool TakesSpreadRecord() const override { return true; }
  void ForgetRecord() override;

private:
  /// The settings, with the head and the injections that their names stand for.
  multiscale::Options CompleteOptions(vtkPolyData* sites) const;

  std::unique_ptr<multiscale::Options> Settings;
  std::unique_ptr<multiscale::Fitter> Fitter;
  std::string HeadArray = "None";
  std::string InjectionLog;
  std::vector<std::string> ForbiddenEnds;
  std::vector<std::string> RequiredEnds;
};
