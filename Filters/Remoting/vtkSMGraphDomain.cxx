// SPDX-License-Identifier: BSD-3-Clause
#include "vtkSMGraphDomain.h"

#include "WriterInput.h"

#include <vtkObjectFactory.h>

vtkStandardNewMacro(vtkSMGraphDomain);

int vtkSMGraphDomain::IsInDomain(vtkSMProperty* property)
{
  const multiscale::WriterInput input(property);
  return input.IsGraph() || input.IsFailure() ? IN_DOMAIN : NOT_IN_DOMAIN;
}
