// SPDX-License-Identifier: BSD-3-Clause
/**
 * @class vtkGraphEdgeKernel
 * @brief The fitted kernel of one edge as a table, with its band.
 *
 * The input is either graph of vtkMultiscaleGraph, of which only the model is read.
 */
#pragma once

#include "MultiscaleGraphFiltersModule.h" // For the export macro

#include <vtkTableAlgorithm.h>

#include <memory> // For the kept model
#include <string> // For the edge's name

class vtkStringArray;

class MULTISCALEGRAPHFILTERS_EXPORT vtkGraphEdgeKernel : public vtkTableAlgorithm
{
public:
  static vtkGraphEdgeKernel* New();
  vtkTypeMacro(vtkGraphEdgeKernel, vtkTableAlgorithm);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  ///@{
  /// One of the EdgeNames. Empty, the default, takes the first.
  vtkSetMacro(Edge, std::string);
  vtkGetMacro(Edge, std::string);
  ///@}

  /// The drawn edges as "SOURCE -> TARGET", local before global and by falling score, as of the
  /// last request for information.
  vtkStringArray* GetEdgeNames();

  vtkGraphEdgeKernel(const vtkGraphEdgeKernel&) = delete;
  void operator=(const vtkGraphEdgeKernel&) = delete;

protected:
  vtkGraphEdgeKernel();
  ~vtkGraphEdgeKernel() override;

  int FillInputPortInformation(int port, vtkInformation* info) override;
  int RequestInformation(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;
  int RequestData(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;

private:
  std::string Edge;

  struct vtkInternals;
  std::unique_ptr<vtkInternals> Internals;
};
