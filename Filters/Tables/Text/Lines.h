// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Filters/Tables/Text/TextSource.h"

#include <fstream>
#include <string_view>

namespace multiscale
{

/// One row of a table. A quoted cell may hold line ends.
struct Line
{
  std::string_view Text;
  std::size_t Number = 0; ///< As an editor counts.
  std::size_t Offset = 0; ///< In bytes.

  bool IsComment() const { return this->Text.substr(0, 2) == "# "; }
};

/// Gives a text file's lines a block at a time, so that the file is never in memory as a whole.
class LineReader
{
public:
  explicit LineReader(const TextSource& source);

  /// The lines in about that many more bytes; none at the end. They last until the next call.
  std::vector<Line> Next(std::size_t bytes);

  /// The part of the file that has been given out.
  double Fraction() const { return this->Size > 0 ? 1.0 * this->Given / this->Size : 1; }

private:
  /// Puts that many more bytes, or the rest, after the first `kept` of the buffer.
  void Fill(std::size_t kept, std::size_t bytes);

  TextSource Source;
  std::ifstream File;
  bool AtEnd = false;
  std::string Buffer;
  std::size_t Used = 0; ///< Of the buffer, by the lines given out.
  std::size_t LineNumber = 1;
  std::size_t Given = 0;
  std::size_t Size = 0;
};

/// Removes the first cell and its separator from `rest`, and returns it without spaces and quotes
/// around it. A space as `separator` stands for any run of spaces, and for none between
/// numbers that fill their width, as in 1.25-3.50.
std::string_view TakeCell(std::string_view& rest, char separator);

std::vector<std::string_view> SplitCells(std::string_view line, char separator);

} // namespace multiscale
