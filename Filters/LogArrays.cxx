// SPDX-License-Identifier: BSD-3-Clause
#include "LogArrays.h"

#include "Columns.h"

namespace multiscale
{
namespace
{

constexpr const char* Sites = "ReleaseSite";
constexpr std::pair<const char*, double Injection::*> Numbers[] = { { "ReleaseTime",
                                                                      &Injection::Time },
  { "ReleaseMass", &Injection::Mass }, { "ReleaseDuration", &Injection::Duration } };

} // namespace

void AttachLog(const std::vector<Injection>& log, vtkFieldData* fields)
{
  if (log.empty())
  {
    return;
  }
  AddColumn(fields, Sites, log, &Injection::Site);
  for (const auto& [name, member] : Numbers)
  {
    AddColumn(fields, name, log, member);
  }
}

std::vector<Injection> ReadLog(vtkFieldData* fields)
{
  auto* sites = vtkStringArray::SafeDownCast(fields->GetAbstractArray(Sites));
  const vtkIdType count = sites ? sites->GetNumberOfValues() : 0;
  std::vector<Injection> log(count);
  for (const auto& [name, member] : Numbers)
  {
    vtkDataArray* numbers = fields->GetArray(name);
    if (!numbers || numbers->GetNumberOfTuples() != count)
    {
      return {};
    }
    for (vtkIdType row = 0; row < count; ++row)
    {
      log[row].Site = sites->GetValue(row);
      log[row].*member = numbers->GetComponent(row, 0);
    }
  }
  return log;
}

} // namespace multiscale
