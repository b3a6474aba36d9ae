// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Report/Units.h"

#include <cmath>

namespace multiscale
{
namespace
{

// Sites that were left out, and components without sites, have no scale of their own.
Vector OneWhereUndefined(const Vector& units)
{
  return units.unaryExpr([](double unit) { return std::isnormal(unit) ? unit : 1.0; });
}

} // namespace

Vector SiteUnits(const Model& model)
{
  return OneWhereUndefined(
    model.Logarithmic ? Vector(model.Scale.array() * model.Mean.array().exp()) : model.Scale);
}

Vector ComponentUnits(const Model& model)
{
  const Vector siteUnits = SiteUnits(model);
  Vector sum = Vector::Zero(model.Membership.cols());
  Vector members = sum;
  for (Index site = 0; site < siteUnits.size(); ++site)
  {
    if (const int component = model.Component[site]; component >= 0)
    {
      sum[component] += model.Membership(site, component) * siteUnits[site];
      ++members[component];
    }
  }
  return OneWhereUndefined(sum.cwiseQuotient(members));
}

} // namespace multiscale
