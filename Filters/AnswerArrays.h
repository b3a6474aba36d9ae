// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Columns.h"
#include "Dates.h"
#include "Solver/Answers/Estimate.h"

class vtkDataObject;

namespace multiscale
{

/// The endings of the names of an estimate's three arrays.
constexpr std::pair<const char*, double Estimate::*> EstimateParts[] = { { "", &Estimate::Value },
  { "Lower", &Estimate::Lower }, { "Upper", &Estimate::Upper } };

/// Adds NAME, NAMELower and NAMEUpper.
template <typename Item>
void AddEstimates(vtkFieldData* arrays, const std::string& name, const std::vector<Item>& items,
  Estimate Item::*member)
{
  for (const auto& part : EstimateParts)
  {
    AddColumn(arrays, name + part.first, items,
      [&](const Item& item) { return (item.*member).*part.second; });
  }
}

/// Adds EVENTTime with its interval and, if `fields` have a calendar, the texts EVENTDate.
template <typename Item>
void AddEvents(vtkFieldData* arrays, const std::string& event, const std::vector<Item>& items,
  Estimate Item::*member, vtkFieldData* fields)
{
  AddEstimates(arrays, event + "Time", items, member);
  for (const auto& part : EstimateParts)
  {
    if (HasDates(fields))
    {
      AddColumn(arrays, event + "Date" + part.first, items,
        [&](const Item& item)
        {
          const double time = (item.*member).*part.second;
          return std::isfinite(time) ? DateText(fields, time) : std::string();
        });
    }
  }
}

} // namespace multiscale
