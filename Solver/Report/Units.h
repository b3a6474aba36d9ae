// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Model/Model.h"

namespace multiscale
{

/// Per site, the change of the user's signal that one unit of the standardised signal stands for.
/// A model of logarithms is linearised about each site's geometric mean.
Vector SiteUnits(const Model& model);

/// The same per component: the mean change at its own sites for one unit of its latent series.
Vector ComponentUnits(const Model& model);

} // namespace multiscale
