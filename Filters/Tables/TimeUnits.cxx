// SPDX-License-Identifier: BSD-3-Clause
#include "Filters/Tables/TimeUnits.h"

#include "Filters/Tables/Names.h"
#include "Filters/Tables/TimeBase.h"
#include "Solver/Core/Types.h"

#include <algorithm>
#include <array>

namespace multiscale
{
namespace
{

struct Unit
{
  const char* Name;
  const char* Spellings;
  double Seconds;
  double FromStep; ///< It suits records with at least this step, in seconds.
};

constexpr double Never = std::numeric_limits<double>::infinity();
constexpr std::array<Unit, 8> Units{ { { "milliseconds", "milliseconds ms", 1e-3, Never },
  { "seconds", "seconds second sec secs s", 1, 0 },
  { "minutes", "minutes minute min mins", 60, 10 }, { "hours", "hours hour hr hrs h", 3600, 280 },
  { "days", "days day d", SecondsPerDay, 0.9 * SecondsPerDay },
  { "weeks", "weeks week wk", 7 * SecondsPerDay, Never },
  { "months", "months month", Missing, Never },
  { "years", "years year yr", 365.25 * SecondsPerDay, 330 * SecondsPerDay } } };

} // namespace

std::string FindTimeUnit(std::string_view text)
{
  for (const std::string& word : Words(text))
  {
    for (const Unit& unit : Units)
    {
      const auto spellings = Words(unit.Spellings);
      if (std::find(spellings.begin(), spellings.end(), word) != spellings.end())
      {
        return unit.Name;
      }
    }
  }
  return {};
}

double SecondsPer(const std::string& unit)
{
  const auto found =
    std::find_if(Units.begin(), Units.end(), [&](const Unit& known) { return known.Name == unit; });
  return found == Units.end() ? Missing : found->Seconds;
}

std::string SuitableUnit(double stepInSeconds)
{
  return std::find_if(
    Units.rbegin(), Units.rend(), [&](const Unit& unit) { return stepInSeconds >= unit.FromStep; })
    ->Name;
}

} // namespace multiscale
