// SPDX-License-Identifier: BSD-3-Clause
#pragma once

namespace multiscale
{

/// Settings of the three methods of Janoos, Denli and Subrahmanya (2014).
struct PaperOptions
{
};

} // namespace multiscale
