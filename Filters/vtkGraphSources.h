// SPDX-License-Identifier: BSD-3-Clause
/**
 * @class vtkGraphSources
 * @brief Where the tracer enters, since when, and how much.
 *
 * The input is either graph of vtkMultiscaleGraph. Port 0 has one point per source, and port 1 is
 * a table of their histories.
 */
#pragma once

#include "MultiscaleGraphFiltersModule.h" // For the export macro

#include <vtkPolyDataAlgorithm.h>

class MULTISCALEGRAPHFILTERS_EXPORT vtkGraphSources : public vtkPolyDataAlgorithm
{
public:
  static vtkGraphSources* New();
  vtkTypeMacro(vtkGraphSources, vtkPolyDataAlgorithm);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  enum Ports
  {
    SOURCES,
    HISTORIES
  };

  vtkGraphSources(const vtkGraphSources&) = delete;
  void operator=(const vtkGraphSources&) = delete;

protected:
  vtkGraphSources();
  ~vtkGraphSources() override = default;

  int FillOutputPortInformation(int port, vtkInformation* info) override;
  int RequestData(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;
};
