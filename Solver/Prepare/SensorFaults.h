// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Prepare/Fault.h"
#include "Solver/Prepare/Prepare.h"

namespace multiscale
{

/// Takes the faults of sensors out of the series, and returns those of each site on all ranks. An
/// abrupt change that a nearby site answers in its own way is real, and stays.
std::vector<Faults> RemoveSensorFaults(
  Series& values, const Points& positions, const Holdings& held = {});

/// Names each fault with its site and time, and warns of them. `names` are those of the record.
void ReportSensorFaults(const std::vector<Faults>& faults, const PreparedRecord& prepared,
  const std::vector<std::string>& names, Summary& summary);

} // namespace multiscale
