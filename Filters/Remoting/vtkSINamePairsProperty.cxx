// SPDX-License-Identifier: BSD-3-Clause
#include "vtkSINamePairsProperty.h"

#include <vtkObjectFactory.h>

vtkStandardNewMacro(vtkSINamePairsProperty);

bool vtkSINamePairsProperty::ReadXMLAttributes(vtkSIProxy* proxy, vtkPVXMLElement* element)
{
  const bool read = this->Superclass::ReadXMLAttributes(proxy, element);
  this->NumberOfElementsPerCommand = 1;
  return read;
}
