// SPDX-License-Identifier: BSD-3-Clause
/**
 * @class vtkGraphFlowField
 * @brief The fitted flow between the sites as an image, with how well the record fixes it.
 *
 * The input is either graph of vtkMultiscaleGraph.
 */
#pragma once

#include "MultiscaleGraphFiltersModule.h" // For the export macro

#include <vtkImageAlgorithm.h>

class MULTISCALEGRAPHFILTERS_EXPORT vtkGraphFlowField : public vtkImageAlgorithm
{
public:
  static vtkGraphFlowField* New();
  vtkTypeMacro(vtkGraphFlowField, vtkImageAlgorithm);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  ///@{
  /// The number of points along the longer side of the map.
  vtkSetMacro(Resolution, int);
  vtkGetMacro(Resolution, int);
  ///@}

  vtkGraphFlowField(const vtkGraphFlowField&) = delete;
  void operator=(const vtkGraphFlowField&) = delete;

protected:
  vtkGraphFlowField() = default;
  ~vtkGraphFlowField() override = default;

  int FillInputPortInformation(int port, vtkInformation* info) override;
  int RequestInformation(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;
  int RequestData(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;

private:
  int Resolution = 100;
};
