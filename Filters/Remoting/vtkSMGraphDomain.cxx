// SPDX-License-Identifier: BSD-3-Clause
#include "vtkSMGraphDomain.h"

#include "Filters/ArrayNames.h"

#include <vtkDataObject.h>
#include <vtkObjectFactory.h>
#include <vtkPVDataInformation.h>
#include <vtkSMSourceProxy.h>
#include <vtkSMUncheckedPropertyHelper.h>

vtkStandardNewMacro(vtkSMGraphDomain);

int vtkSMGraphDomain::IsInDomain(vtkSMProperty* property)
{
  vtkSMUncheckedPropertyHelper input(property);
  auto* source = vtkSMSourceProxy::SafeDownCast(input.GetAsProxy());
  if (!source)
  {
    return NOT_IN_DOMAIN;
  }
  vtkPVDataInformation* data = source->GetDataInformation(input.GetOutputPort());
  // ParaView lists no empty arrays, so a graph without edges is known by its model.
  if (data->GetNumberOfCells() == 0)
  {
    return data->GetArrayInformation(multiscale::arrays::Model, vtkDataObject::FIELD)
      ? IN_DOMAIN
      : NOT_IN_DOMAIN;
  }
  for (const char* name : { multiscale::arrays::Source, multiscale::arrays::Target,
         multiscale::arrays::Gain, multiscale::arrays::Delay })
  {
    if (!data->GetArrayInformation(name, vtkDataObject::CELL))
    {
      return NOT_IN_DOMAIN;
    }
  }
  return IN_DOMAIN;
}
