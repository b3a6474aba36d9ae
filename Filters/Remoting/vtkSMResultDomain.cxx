// SPDX-License-Identifier: BSD-3-Clause
#include "vtkSMResultDomain.h"

#include "WriterInput.h"

#include <vtkObjectFactory.h>

vtkStandardNewMacro(vtkSMResultDomain);

int vtkSMResultDomain::IsInDomain(vtkSMProperty* property)
{
  return multiscale::WriterInput(property).IsResult() ? IN_DOMAIN : NOT_IN_DOMAIN;
}
