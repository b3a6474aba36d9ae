// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Fit.h"

class vtkTable;

namespace multiscale
{

/// Time, and one column per component.
void FillLatentSeries(const Result& result, vtkTable* table);

/// The text columns Name and Value. The field array Objective has one value per iteration.
void FillSummary(const Summary& summary, vtkTable* table);

/// One row per trial. Each setting also gets a column with its own errors alone, which a chart
/// draws as a curve of its own.
void FillValidationCurves(const Summary& summary, vtkTable* table);

} // namespace multiscale
