// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Filters/Tables/Text/TableHead.h"

namespace multiscale
{

struct TimeColumns
{
  /// These together give a row's time: one, or a date and a time of day, or year, month and so on.
  std::vector<int> Parts;
  int Zone = -1;

  std::vector<int> All() const;
};

/// Columns headed by one of `sites` are passed over. Throws Error.
TimeColumns FindTimeColumns(
  const TableHead& head, const ReadOptions& options, const NameIndex& sites);

/// A bare date without the midnight that spreadsheets add to it.
std::string WithoutMidnight(const std::string& date);

} // namespace multiscale
