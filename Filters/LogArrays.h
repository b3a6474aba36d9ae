// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Record.h"

class vtkFieldData;

namespace multiscale
{

/// Adds the site, time, mass and duration of each release, which the model keeps only as rates.
void AttachLog(const std::vector<Injection>& log, vtkFieldData* fields);

/// Empty if the graph was fitted without a log.
std::vector<Injection> ReadLog(vtkFieldData* fields);

} // namespace multiscale
