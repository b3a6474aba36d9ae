// SPDX-License-Identifier: BSD-3-Clause
#include "Filters/Tables/NetCDF/Coordinates.h"

#include "Filters/Tables/Names.h"

#include <algorithm>
#include <map>
#include <set>
#include <sstream>
#include <tuple>

namespace multiscale
{
namespace
{

Role Lookup(const std::map<std::string, Role>& roles, const std::string& text)
{
  const auto found = roles.find(Fold(text));
  return found == roles.end() ? Role::Unknown : found->second;
}

Role RoleByUnits(const Variable& variable)
{
  std::string units = variable.Attribute("units");
  units.erase(std::remove(units.begin(), units.end(), '_'), units.end());
  static const std::map<std::string, Role> roles{ { "degreeseast", Role::Longitude },
    { "degreeeast", Role::Longitude }, { "degreese", Role::Longitude },
    { "degreee", Role::Longitude }, { "degreesnorth", Role::Latitude },
    { "degreenorth", Role::Latitude }, { "degreesn", Role::Latitude },
    { "degreen", Role::Latitude } };
  return variable.Says("units", " since ") ? Role::Time
    : variable.Says("positive", "")        ? Role::Z
                                           : Lookup(roles, units);
}

Role RoleByStandardName(const Variable& variable)
{
  static const std::map<std::string, Role> roles{ { "time", Role::Time },
    { "longitude", Role::Longitude }, { "latitude", Role::Latitude },
    { "projection_x_coordinate", Role::X }, { "projection_y_coordinate", Role::Y },
    { "height", Role::Z }, { "depth", Role::Z }, { "altitude", Role::Z },
    { "surface_altitude", Role::Z }, { "height_above_mean_sea_level", Role::Z } };
  return Lookup(roles, variable.Attribute("standard_name"));
}

Role RoleByName(const Variable& variable)
{
  const Role role = RoleOf(variable.Name);
  const bool isTime = role == Role::Date || Fold(variable.Name) == "time";
  return isTime ? Role::Time : role == Role::Time ? Role::Unknown : role;
}

/// X and Y do not tell degrees from lengths.
Role RoleByAxis(const Variable& variable)
{
  static const std::map<std::string, Role> roles{ { "x", Role::X }, { "y", Role::Y },
    { "z", Role::Z }, { "t", Role::Time } };
  const Role axis = Lookup(roles, variable.Attribute("axis"));
  const Role degrees = axis == Role::X ? Role::Longitude : axis == Role::Y ? Role::Latitude : axis;
  return RoleByUnits(variable) == degrees || RoleByName(variable) == degrees ? degrees : axis;
}

class Finder
{
public:
  explicit Finder(const std::vector<Variable>& variables)
    : Variables(variables)
  {
    for (const Variable& variable : variables)
    {
      std::istringstream names(variable.Attribute("coordinates"));
      for (std::string name; names >> name;)
      {
        this->Listed.insert(name);
      }
    }
  }

  /// The variable with the strongest claim to the role, among those that `fits` allows.
  template <typename Test>
  const Variable* Find(Role role, const Test& fits) const
  {
    const Variable* best = nullptr;
    Claim strongest;
    for (const Variable& variable : this->Variables)
    {
      if (const Claim claim = this->ClaimOf(variable, role);
          claim > strongest && !variable.IsText && fits(variable))
      {
        best = &variable;
        strongest = claim;
      }
    }
    return best;
  }

private:
  using Claim = std::tuple<bool, bool, bool, bool, bool, bool>;

  Claim ClaimOf(const Variable& variable, Role role) const
  {
    Role stated = RoleByStandardName(variable);
    stated = stated == Role::Unknown ? RoleByAxis(variable) : stated;
    const Role implied = RoleByUnits(variable);
    const Role named = RoleByName(variable);
    const Role taken = stated != Role::Unknown ? stated
      : implied != Role::Unknown               ? implied
                                               : named;
    const bool listed = variable.IsDimension || this->Listed.count(variable.Name) > 0;
    // What has coordinates of its own is a measurement, such as a water level.
    if (taken != role || (role == Role::Z && !listed && variable.Says("coordinates", "")))
    {
      return {};
    }
    return { true, stated == role, listed, implied == role, !variable.Dimensions.empty(),
      named == role && Words(variable.Name).size() == 1 };
  }

  const std::vector<Variable>& Variables;
  std::set<std::string> Listed; ///< As a coordinate of another variable.
};

} // namespace

Coordinates::Coordinates(const std::vector<Variable>& variables)
{
  const auto ids = std::find_if(variables.begin(), variables.end(),
    [](const Variable& v) { return v.Says("cf_role", "timeseries_id"); });
  this->Ids = ids == variables.end() ? nullptr : &*ids;
  const auto isPerId = [&](const Variable& v)
  { return this->Ids && v.Dimensions == this->Ids->Dimensions; };

  const Finder finder(variables);
  this->Time = finder.Find(Role::Time,
    [&](const Variable& v)
    { return v.Dimensions.size() <= 2 && (v.Dimensions.empty() || !isPerId(v)); });
  const auto isPerStation = [&](const Variable& v)
  {
    return v.Dimensions.size() <= 1 && (!this->Ids || isPerId(v)) &&
      !(this->Time && v.RunsAlong(*this->Time));
  };
  this->Axes = { finder.Find(Role::Longitude, isPerStation),
    finder.Find(Role::Latitude, isPerStation), finder.Find(Role::Z, isPerStation) };
  this->Geographic = this->Axes[0] && this->Axes[1];
  if (!this->Geographic)
  {
    this->Axes[0] = finder.Find(Role::X, isPerStation);
    this->Axes[1] = finder.Find(Role::Y, isPerStation);
  }
}

} // namespace multiscale
