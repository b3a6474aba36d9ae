// SPDX-License-Identifier: BSD-3-Clause
#include "Filters/Tables/Sites/SiteTable.h"

#include "Solver/Prepare/Limits.h"
#include "Solver/Statistics/Quantile.h"

#include <cmath>

namespace multiscale
{

bool SiteTable::Add(const std::string& name, std::array<double, 3> position)
{
  const auto [x, y, z] = position;
  if (name.empty() || !std::isfinite(x + y) || std::isinf(z))
  {
    return false;
  }
  if (this->Geographic)
  {
    RequireOnEarth(name, x, y);
  }
  const auto [entry, isNew] = this->Places.try_emplace(name, this->Names.size());
  if (isNew)
  {
    this->Names.push_back(name);
    this->Positions.push_back(position);
  }
  auto& known = this->Positions[entry->second];
  if (known[0] != x || known[1] != y || std::abs(known[2] - z) > 0)
  {
    throw Error("Site \"", name, "\" has two positions. Keep one, or name the sites apart.");
  }
  known[2] = std::isnan(z) ? known[2] : z;
  return isNew;
}

void SiteTable::Add(const SiteTable& other)
{
  if (this->Names.empty())
  {
    this->Geographic = other.Geographic;
    this->Unit = other.Unit;
  }
  if (!other.Names.empty() && this->Geographic != other.Geographic)
  {
    throw Error("Some files give x and y, and others longitude and latitude. Set SitesFile.");
  }
  const double factor = this->Unit * other.Unit > 0 ? other.Unit / this->Unit : 1;
  for (std::size_t i = 0; i < other.Names.size(); ++i)
  {
    const auto [x, y, z] = other.Positions[i];
    this->Add(other.Names[i], { factor * x, factor * y, factor * z });
  }
}

void SiteTable::FillHeights(ReadReport& report)
{
  std::vector<double> heights;
  std::vector<std::string> without;
  for (std::size_t i = 0; i < this->Names.size(); ++i)
  {
    const double z = this->Positions[i][2];
    std::isnan(z) ? without.push_back(this->Names[i]) : heights.push_back(z);
  }
  if (without.empty())
  {
    return;
  }
  const double usual = heights.empty() ? 0 : Median(heights);
  for (auto& position : this->Positions)
  {
    position[2] = std::isnan(position[2]) ? usual : position[2];
  }
  if (!heights.empty())
  {
    report.Add(ReadReport::Warning, Text("Sites without z, put at ", usual), ListOf(without));
  }
}

void RequireFewSites(std::size_t count)
{
  if (count > MaximumSites)
  {
    throw Error("There are ", count, " sites; the limit is ", MaximumSites,
      ". Set SitesFile to a table of some of them.");
  }
}

void RequireOnEarth(const std::string& name, double longitude, double latitude)
{
  if (std::abs(longitude) > 360 || std::abs(latitude) > 90)
  {
    throw Error("Site \"", name, "\" has longitude ", longitude, " and latitude ", latitude,
      ", which is not on the Earth. Swap the columns, or head them x and y.");
  }
}

} // namespace multiscale
