// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Record.h"

#include <vtkSmartPointer.h>

class vtkPolyData;

namespace multiscale
{

/// Turns each rank's piece of a record, which may be null, into one record whose values stay where
/// they are, with the sites in the order of the ranks. A site that an earlier rank has too, by its
/// name or else by its position, counts once, with the values of both. Every rank must call it,
/// inside WithRanks.
void JoinPieces(std::shared_ptr<const Record>& record, vtkSmartPointer<vtkPolyData>& sites);

/// Brings all values of such a record to the first rank. Every rank must call it.
void CollectOnFirstRank(std::shared_ptr<const Record>& record);

} // namespace multiscale
