// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include <vtkDoubleArray.h>
#include <vtkFieldData.h>
#include <vtkFloatArray.h>
#include <vtkIntArray.h>
#include <vtkNew.h>
#include <vtkStringArray.h>

#include <functional>
#include <string>
#include <type_traits>
#include <vector>

namespace multiscale
{

template <typename Value>
using ArrayFor = std::conditional_t<std::is_integral_v<Value>, vtkIntArray,
  std::conditional_t<std::is_same_v<Value, float>, vtkFloatArray,
    std::conditional_t<std::is_same_v<Value, double>, vtkDoubleArray, vtkStringArray>>>;

/// Adds the array of `valueOf(0)` to `valueOf(count - 1)`, in the type that those have.
template <typename Function>
void AddColumn(vtkFieldData* fields, const std::string& name, vtkIdType count, Function valueOf)
{
  vtkNew<ArrayFor<std::decay_t<decltype(valueOf(0))>>> array;
  array->SetName(name.c_str());
  array->SetNumberOfValues(count);
  for (vtkIdType i = 0; i < count; ++i)
  {
    array->SetValue(i, valueOf(i));
  }
  fields->AddArray(array);
}

/// Adds the array of one member, or of a function, of each item.
template <typename Item, typename Member>
void AddColumn(
  vtkFieldData* fields, const std::string& name, const std::vector<Item>& items, Member member)
{
  AddColumn(fields, name, items.size(), [&](vtkIdType i) { return std::invoke(member, items[i]); });
}

} // namespace multiscale
