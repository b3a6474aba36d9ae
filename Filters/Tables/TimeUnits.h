// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include <string>
#include <string_view>

namespace multiscale
{

/// "hours" for "Time (h)" or "hours since"; empty if no word names a unit.
std::string FindTimeUnit(std::string_view text);

/// NaN for a unit without a fixed length.
double SecondsPer(const std::string& unit);

/// The unit in which a record with that step reads best.
std::string SuitableUnit(double stepInSeconds);

} // namespace multiscale
