// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Model/Model.h"

namespace multiscale
{

/// The innovations form (Proposition 1) of a model whose components drive its sites, as one plain
/// network. Its nodes are the N sites, then the K components as predicted from the past, then K
/// nodes that gather the sites' forecast errors. Only the sites have innovations.
///
/// An impulse at a site is a forecast error there, and reaches other components. An impulse at node
/// N + k travels through A, Z and B. Lag 0 leads from components to sites to the last K nodes.
Network InnovationsForm(const Model& model);

} // namespace multiscale
