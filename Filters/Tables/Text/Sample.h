// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Filters/Tables/Text/Lines.h"

#include <deque>

namespace multiscale
{

enum class CellKind
{
  Blank,
  Text,
  Number,
  Date,
  Clock
};

CellKind KindOf(std::string_view cell);

/// A line that is not blank, cut into cells.
struct Row
{
  Row(const Line& line, char separator);

  CellKind Kind(std::size_t column) const
  {
    return column < this->Kinds.size() ? this->Kinds[column] : CellKind::Blank;
  }
  std::size_t Count(CellKind kind) const;

  multiscale::Line Line;
  std::vector<std::string_view> Cells;
  std::vector<CellKind> Kinds; ///< None for a comment, or a line without a separator.
};

using Rows = std::vector<Row>;

/// Enough rows to judge a table by, however wide they are and however long the comments above.
class Sample
{
public:
  /// Throws Error, at once if a row has more than `mostCells`.
  Sample(TextSource source, std::size_t mostCells);
  Sample(const Sample&) = delete;
  Sample& operator=(const Sample&) = delete;

  TextSource Source; ///< With its separator and indent.
  multiscale::Rows Rows;

private:
  std::vector<Line> ReadLines();

  std::deque<std::string> Texts;
};

} // namespace multiscale
