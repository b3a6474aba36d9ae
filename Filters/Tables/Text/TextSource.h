// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

namespace multiscale
{

/// Where the lines of a table are: in a text file, or in a sheet of a workbook.
struct TextSource
{
  std::filesystem::path Path;
  std::string Sheet; ///< Empty unless the workbook has several.

  /// In UTF-8. Null if the file is that already, and can be read a block at a time.
  std::shared_ptr<const std::string> Text;

  char Separator = 0; ///< Zero until it is known.

  /// Where to start, for a table below another.
  std::size_t Offset = 0;
  std::size_t FirstLine = 1;

  /// If not zero, a line that starts with this many spaces continues the one above.
  std::size_t Indent = 0;

  /// The sheet's, or else the file's without its extension.
  std::string Name() const;

  /// For messages.
  std::string Place() const;
};

/// One for a text file, and one per sheet with cells for a workbook. Throws Error.
std::vector<TextSource> OpenText(const std::filesystem::path& path, const std::string& encoding);

} // namespace multiscale
