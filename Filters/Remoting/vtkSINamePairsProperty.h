// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "MultiscaleGraphRemotingModule.h" // For the export macro

#include <vtkSIStringVectorProperty.h>

/// Hands a filter one name at a time of a list that the panel shows in pairs. ParaView would drop a
/// name without a partner in silence.
class MULTISCALEGRAPHREMOTING_EXPORT vtkSINamePairsProperty : public vtkSIStringVectorProperty
{
public:
  static vtkSINamePairsProperty* New();
  vtkTypeMacro(vtkSINamePairsProperty, vtkSIStringVectorProperty);

  vtkSINamePairsProperty(const vtkSINamePairsProperty&) = delete;
  void operator=(const vtkSINamePairsProperty&) = delete;

protected:
  vtkSINamePairsProperty() = default;
  ~vtkSINamePairsProperty() override = default;

  bool ReadXMLAttributes(vtkSIProxy* proxy, vtkPVXMLElement* element) override;
};
