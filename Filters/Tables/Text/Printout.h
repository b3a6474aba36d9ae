// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Filters/Tables/Text/Lines.h"

#include <optional>

namespace multiscale
{

/// A table as Fortran models print it. One title spans all series, and indented lines below it
/// name each by whole numbers, such as layer, row and column. Long rows wrap at that indent.
struct Printout
{
  std::size_t Indent = 0;
  std::size_t HeaderLine = 0;
  std::string Header; ///< With one quoted cell per column.
};

/// Nothing for any other table.
std::optional<Printout> FindPrintout(const std::vector<Line>& lines);

/// Cuts a line where it has two or more spaces, so that headers of several words stay whole.
std::vector<std::string_view> SplitAtGaps(std::string_view line);

} // namespace multiscale
