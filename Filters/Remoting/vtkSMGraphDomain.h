// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "MultiscaleGraphRemotingModule.h" // For the export macro

#include <vtkSMDomain.h>

/// Accepts only graphs, which keeps the graph writers from taking over the file extensions that
/// they share with ParaView's own. It also accepts the empty output of a failed fit, which those
/// would write over a good file.
class MULTISCALEGRAPHREMOTING_EXPORT vtkSMGraphDomain : public vtkSMDomain
{
public:
  static vtkSMGraphDomain* New();
  vtkTypeMacro(vtkSMGraphDomain, vtkSMDomain);

  int IsInDomain(vtkSMProperty* property) override;

  vtkSMGraphDomain(const vtkSMGraphDomain&) = delete;
  void operator=(const vtkSMGraphDomain&) = delete;

protected:
  vtkSMGraphDomain() = default;
  ~vtkSMGraphDomain() override = default;
};
