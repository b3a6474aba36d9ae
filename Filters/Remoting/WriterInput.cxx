// SPDX-License-Identifier: BSD-3-Clause
#include "WriterInput.h"

#include "Filters/ArrayNames.h"

#include <vtkDataObject.h>
#include <vtkPVDataInformation.h>
#include <vtkPVXMLElement.h>
#include <vtkSMSourceProxy.h>
#include <vtkSMUncheckedPropertyHelper.h>

#include <algorithm>
#include <string_view>

namespace multiscale
{
namespace
{

/// By its menu, so that a new filter needs no entry here.
bool IsOurs(vtkSMProxy* proxy)
{
  vtkPVXMLElement* hints = proxy->GetHints();
  vtkPVXMLElement* menu = hints ? hints->FindNestedElementByName("ShowInMenu") : nullptr;
  return menu && std::string_view(menu->GetAttributeOrEmpty("category")) == "Multiscale Graph";
}

vtkSMProxy* InputOf(vtkSMProxy* proxy)
{
  return proxy->GetProperty("Input") ? vtkSMPropertyHelper(proxy, "Input").GetAsProxy() : nullptr;
}

} // namespace

WriterInput::WriterInput(vtkSMProperty* input)
{
  vtkSMUncheckedPropertyHelper offered(input);
  this->Producer = vtkSMSourceProxy::SafeDownCast(offered.GetAsProxy());
  if (this->Producer)
  {
    this->Data = this->Producer->GetDataInformation(offered.GetOutputPort());
  }
}

bool WriterInput::IsGraph() const
{
  if (!this->Data || !this->Data->DataSetTypeIsA(VTK_POLY_DATA))
  {
    return false;
  }
  // ParaView lists no empty arrays, so a graph without edges is known by its model.
  if (this->Data->GetNumberOfCells() == 0)
  {
    return this->Data->GetArrayInformation(arrays::Model, vtkDataObject::FIELD);
  }
  const auto names = { arrays::Source, arrays::Target, arrays::Gain, arrays::Delay };
  return std::all_of(names.begin(), names.end(),
    [&](const char* name) { return this->Data->GetArrayInformation(name, vtkDataObject::CELL); });
}

bool WriterInput::IsResult() const
{
  // The simulator's record is no result. ParaView's writer can save it step by step.
  return this->Data && IsOurs(this->Producer) && !this->IsGraph() &&
    (this->Data->DataSetTypeIsA(VTK_TABLE) || InputOf(this->Producer));
}

bool WriterInput::IsFailure() const
{
  vtkSMProxy* upstream = this->Producer;
  while (upstream && !IsOurs(upstream))
  {
    upstream = InputOf(upstream);
  }
  return upstream && this->Data->GetNumberOfPoints() == 0;
}

} // namespace multiscale
