// SPDX-License-Identifier: BSD-3-Clause
#include "DelayColours.h"

#include <vtkSMSettings.h>

#include <string>

namespace multiscale
{

void SuggestDelayColours()
{
  const std::string colours = R"({ "PVLookupTable": { "ColorSpace": 2, "RGBPoints": [
    0, 1, 0.85, 0.1,   0.25, 0.98, 0.52, 0.13,   0.5, 0.9, 0.2, 0.38,
    0.75, 0.62, 0.25, 0.8,   1, 0.2, 0.42, 0.95 ] } })";
  // ParaView files a colour map under the letters of its array's name.
  std::string maps = R"("Delay": )" + colours;
  for (const char* unit :
    { "milliseconds", "seconds", "minutes", "hours", "days", "months", "years" })
  {
    maps.append(R"(, "Delay)").append(unit).append(R"(": )").append(colours);
  }
  vtkSMSettings::GetInstance()->AddCollectionFromString(
    R"({ "array_lookup_tables": {)" + maps + "} }", /*priority=*/0);
}

} // namespace multiscale
