// SPDX-License-Identifier: BSD-3-Clause
#include "ModelArrays.h"

#include "RecordArrays.h"
#include "Solver/Core/Error.h"
#include "Solver/Storage/Storage.h"

#include <vtkDataObject.h>
#include <vtkDoubleArray.h>
#include <vtkFieldData.h>
#include <vtkIntArray.h>
#include <vtkNew.h>
#include <vtkUnsignedCharArray.h>

#include <algorithm>

namespace multiscale
{
namespace
{

template <typename Array, typename Value>
void AddField(vtkFieldData* fields, const char* name, const Value* values, std::size_t count)
{
  vtkNew<Array> array;
  array->SetName(name);
  array->SetNumberOfValues(static_cast<vtkIdType>(count));
  std::copy_n(values, count, array->GetPointer(0));
  fields->AddArray(array);
}

vtkUnsignedCharArray* ModelArray(vtkDataObject* graph)
{
  auto* array = vtkUnsignedCharArray::SafeDownCast(
    graph ? graph->GetFieldData()->GetAbstractArray(arrays::Model) : nullptr);
  if (!array)
  {
    throw Error("The input carries no fitted model. Choose the Local Graph or the Global Graph of "
                "a Multiscale Graph filter, or one that was saved as .vtp, and look for an earlier "
                "error if you did.");
  }
  return array;
}

} // namespace

void AttachModel(const Model& model, vtkFieldData* fields)
{
  const Bytes bytes = EncodeModel(model);
  AddField<vtkUnsignedCharArray>(fields, arrays::Model, bytes.data(), bytes.size());
  AddField<vtkDoubleArray>(fields, arrays::TimeStep, &model.TimeStep, 1);
  AddField<vtkIntArray>(fields, arrays::Geographic, &model.Geographic, 1);
  SetFieldText(fields, arrays::TimeUnit, model.TimeUnit);
}

Model ReadModel(vtkDataObject* graph)
{
  vtkUnsignedCharArray* array = ModelArray(graph);
  return DecodeModel({ reinterpret_cast<const char*>(array->GetPointer(0)),
    static_cast<std::size_t>(array->GetNumberOfValues()) });
}

vtkMTimeType ModelStamp(vtkDataObject* graph)
{
  // No two objects share a modification time, so it also tells one array from another.
  return ModelArray(graph)->GetMTime();
}

} // namespace multiscale
