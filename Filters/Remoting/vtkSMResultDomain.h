// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "MultiscaleGraphRemotingModule.h" // For the export macro

#include <vtkSMDomain.h>

/// Accepts only the tables and maps of this plugin's filters, and leaves all others to ParaView's
/// own writer.
class MULTISCALEGRAPHREMOTING_EXPORT vtkSMResultDomain : public vtkSMDomain
{
public:
  static vtkSMResultDomain* New();
  vtkTypeMacro(vtkSMResultDomain, vtkSMDomain);

  int IsInDomain(vtkSMProperty* property) override;

  vtkSMResultDomain(const vtkSMResultDomain&) = delete;
  void operator=(const vtkSMResultDomain&) = delete;

protected:
  vtkSMResultDomain() = default;
  ~vtkSMResultDomain() override = default;
};
