// SPDX-License-Identifier: BSD-3-Clause
/**
 * @class vtkGraphPlume
 * @brief A release as an image that moves between the sites.
 *
 * The input is the response map of vtkGraphImpulseResponse, whose time steps it keeps.
 */
#pragma once

#include "MultiscaleGraphFiltersModule.h" // For the export macro

#include <vtkImageAlgorithm.h>

#include <memory> // For the kept passages

class MULTISCALEGRAPHFILTERS_EXPORT vtkGraphPlume : public vtkImageAlgorithm
{
public:
  static vtkGraphPlume* New();
  vtkTypeMacro(vtkGraphPlume, vtkImageAlgorithm);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  ///@{
  /// The number of points along the longer side of the map.
  vtkSetMacro(Resolution, int);
  vtkGetMacro(Resolution, int);
  ///@}

  vtkGraphPlume(const vtkGraphPlume&) = delete;
  void operator=(const vtkGraphPlume&) = delete;

protected:
  vtkGraphPlume();
  ~vtkGraphPlume() override;

  int FillInputPortInformation(int port, vtkInformation* info) override;
  int RequestInformation(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;
  int RequestData(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;

private:
  int Resolution = 100;

  struct vtkInternals;
  std::unique_ptr<vtkInternals> Internals;
};
