// SPDX-License-Identifier: BSD-3-Clause
/**
 * @class vtkGraphPrediction
 * @brief What the sites measured and what a fitted model predicts there, as tables.
 *
 * Input 0 is a record, as for vtkMultiscaleGraph. Input 1 is either of that filter's graphs.
 */
#pragma once

#include "vtkRecordAlgorithm.h"

#include <string> // For the site's name

class vtkStringArray;

class MULTISCALEGRAPHFILTERS_EXPORT vtkGraphPrediction : public vtkRecordAlgorithm
{
public:
  static vtkGraphPrediction* New();
  vtkTypeMacro(vtkGraphPrediction, vtkRecordAlgorithm);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  enum Ports
  {
    ONE_SITE,
    ALL_SITES,
    MISFITS
  };

  ///@{
  /// One of the SiteNames. Empty, the default, takes the first.
  vtkSetMacro(Site, std::string);
  vtkGetMacro(Site, std::string);
  ///@}

  /// The model's sites, with the target of its surest edge first, as of the last request for
  /// information.
  vtkStringArray* GetSiteNames();

  vtkGraphPrediction(const vtkGraphPrediction&) = delete;
  void operator=(const vtkGraphPrediction&) = delete;

protected:
  vtkGraphPrediction();
  ~vtkGraphPrediction() override;

  int FillOutputPortInformation(int port, vtkInformation* info) override;
  int RequestInformation(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;
  void ProcessRecord(const multiscale::Record& record, vtkPolyData* sites,
    const std::function<multiscale::Verdict(const multiscale::Progress&)>& progress,
    vtkInformationVector* outputs) override;
  void ForgetRecord() override;

private:
  std::string Site;

  struct vtkInternals;
  std::unique_ptr<vtkInternals> Internals;
};
