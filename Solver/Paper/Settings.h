// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Options.h"
#include "Solver/Paper/Survey.h"
#include "Solver/Summary.h"

namespace multiscale
{

/// Throws Error if a setting of the paper's methods breaks its rule.
void CheckSettings(const Options& options);

/// Chooses those of K, P and Q that are zero, and lowers the folds to as many as the record holds.
/// Throws Error if the record is too short for them, or the fit too large.
void ChooseSizes(const Series& values, const Travel& travel, Options& options, Summary& summary);

/// Lists the settings that the method uses, under their property names.
void NoteSettings(const Options& options, Summary& summary);

} // namespace multiscale
