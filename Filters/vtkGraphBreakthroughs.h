// SPDX-License-Identifier: BSD-3-Clause
/**
 * @class vtkGraphBreakthroughs
 * @brief What a tracer test measured, with one row per source and site that it reaches.
 *
 * The input is either graph of vtkMultiscaleGraph.
 */
#pragma once

#include "MultiscaleGraphFiltersModule.h" // For the export macro

#include <vtkTableAlgorithm.h>

#include <string> // For the array's name

class MULTISCALEGRAPHFILTERS_EXPORT vtkGraphBreakthroughs : public vtkTableAlgorithm
{
public:
  static vtkGraphBreakthroughs* New();
  vtkTypeMacro(vtkGraphBreakthroughs, vtkTableAlgorithm);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  ///@{
  /// The input's point array behind MassRecovered. Empty or "None" leaves that unknown.
  vtkSetMacro(Discharge, std::string);
  vtkGetMacro(Discharge, std::string);
  ///@}

  vtkGraphBreakthroughs(const vtkGraphBreakthroughs&) = delete;
  void operator=(const vtkGraphBreakthroughs&) = delete;

protected:
  vtkGraphBreakthroughs() = default;
  ~vtkGraphBreakthroughs() override = default;

  int FillInputPortInformation(int port, vtkInformation* info) override;
  int RequestData(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;

private:
  std::string Discharge = "None";
};
