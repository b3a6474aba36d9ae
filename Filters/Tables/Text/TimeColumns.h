// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Filters/Tables/Text/TableHead.h"

namespace multiscale
{

/// The columns that together give a row's time: one, or a date and a time of day, or year, month,
/// day and so on. Columns headed by one of `sites` are passed over. Throws Error.
std::vector<int> FindTimeColumns(
  const TableHead& head, const ReadOptions& options, const NameIndex& sites);

/// A bare date without the midnight that spreadsheets add to it.
std::string WithoutMidnight(const std::string& date);

} // namespace multiscale
