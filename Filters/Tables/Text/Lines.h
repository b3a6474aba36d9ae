// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include <filesystem>
#include <istream>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace multiscale
{

/// One row of a table. A quoted cell may hold line ends.
struct Line
{
  std::string_view Text;
  std::size_t Number = 0; ///< As an editor counts.
};

/// Gives a text file's lines a block at a time, so that the file is never in memory as a whole.
class LineReader
{
public:
  LineReader(const std::filesystem::path& path, const std::string& encoding);

  /// The lines in about that many more bytes; none at the end. They last until the next call.
  std::vector<Line> Next(std::size_t bytes);

  /// The part of the file that has been given out.
  double Fraction() const { return this->Size > 0 ? this->Given / this->Size : 1; }

private:
  std::unique_ptr<std::istream> Stream;
  std::string Buffer;
  std::size_t Used = 0; ///< Of the buffer, by the lines given out.
  std::size_t LineNumber = 1;
  double Given = 0;
  double Size = 0;
};

/// Removes the first cell and its separator from `rest`, and returns it without spaces and quotes
/// around it. A space as `separator` stands for any run of spaces.
std::string_view TakeCell(std::string_view& rest, char separator);

std::vector<std::string_view> SplitCells(std::string_view line, char separator);

/// Throws Error unless the path names an ordinary file.
void RequireFile(const std::filesystem::path& path);

} // namespace multiscale
