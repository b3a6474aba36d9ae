// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Filters/Tables/ReadReport.h"
#include "Filters/Tables/Text/TableHead.h"
#include "Solver/Core/Types.h"

#include <functional>
#include <map>

namespace multiscale
{

/// A column of text, with each different text kept once.
struct TextColumn
{
  std::vector<std::string> Texts;
  std::vector<int> Codes; ///< Per row, its place in Texts.

  const std::string& operator[](Index row) const { return this->Texts[this->Codes[row]]; }
};

/// The columns to read. None may be both text and number.
struct ColumnChoice
{
  /// A row is data if this column has a number, a date or a time of day.
  int Key = 0;
  std::vector<int> Texts;

  /// In the order wanted. -1 gives a column of NaN.
  std::vector<int> Numbers;

  /// Only read the rows in which one of the columns in Texts says this, if it is not empty.
  /// Semicolons part labels that must all be there.
  std::string Label;

  /// Whether a row of several cells without a key is reported even if it has no number.
  bool Strict = false;

  /// Whether another header ends the table. Else it is an error.
  bool MayEnd = false;
};

struct TableBody
{
  std::map<int, TextColumn> Texts;
  RowMatrix Numbers;
  std::vector<unsigned> Lines; ///< Per row, as an editor counts.
  char Mark = '.';

  /// Where the header of the next table is, if there is one. It has no text.
  std::optional<Line> End;
};

/// Is told the part of a file that has been read. It may throw.
using ReadProgress = std::function<void(double)>;

/// Reads the rows on all threads, and decides on the decimal mark from all of them. Throws Error.
TableBody ReadBody(const TableHead& head, const ColumnChoice& choice, const ReadOptions& options,
  ReadReport& report, const ReadProgress& progress = {});

} // namespace multiscale
