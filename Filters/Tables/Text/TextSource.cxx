// SPDX-License-Identifier: BSD-3-Clause
#include "Filters/Tables/Text/TextSource.h"

#include "Filters/Tables/InFile.h"
#include "Filters/Tables/Names.h"
#include "Filters/Tables/Text/Workbook.h"
#include "Solver/Prepare/Limits.h"

#include <unicode/unistr.h>

#include <algorithm>
#include <fstream>

namespace multiscale
{
namespace
{

std::string ReadBytes(const std::filesystem::path& path, std::size_t most)
{
  std::ifstream file(path, std::ios::binary);
  if (!file)
  {
    throw Error("The file cannot be opened. Check its permissions.");
  }
  std::string bytes(most, 0);
  bytes.resize(file.read(bytes.data(), most).gcount());
  return bytes;
}

std::string Decode(const std::filesystem::path& path, const std::string& encoding)
{
  constexpr std::size_t largest = 1'000'000'000;
  const std::size_t size = std::filesystem::file_size(path);
  if (size > largest)
  {
    throw Error("A file over 1 GB must be saved as UTF-8.");
  }
  RequireMemory(4.0 * size, "Decoding the file");
  std::string bytes = ReadBytes(path, size);
  const icu::UnicodeString wide(bytes.data(), static_cast<int>(bytes.size()), encoding.c_str());
  if (wide.isBogus())
  {
    throw Error(
      "Encoding is \"", encoding, "\", which is unknown. Try UTF-8, windows-1252 or UTF-16.");
  }
  bytes.clear();
  return wide.toUTF8String(bytes);
}

std::vector<TextSource> Open(const std::filesystem::path& path, const std::string& encoding)
{
  RequireFile(path);
  if (IsWorkbook(path))
  {
    return ReadWorkbook(path);
  }
  TextSource source;
  source.Path = path;
  if (!encoding.empty() && Fold(encoding) != "utf-8")
  {
    source.Text = std::make_shared<const std::string>(Decode(path, encoding));
  }
  constexpr std::size_t glance = 64;
  const std::string start = source.Text ? source.Text->substr(0, glance) : ReadBytes(path, glance);
  if (std::count(start.begin(), start.end(), '\0') > 3 || start.find("<?xml") < 4)
  {
    throw Error("This is not a text table in UTF-8. Export it as CSV or .xlsx or, if it is a "
                "spreadsheet's \"Unicode text\", set Encoding to UTF-16.");
  }
  return { source };
}

} // namespace

std::string TextSource::Name() const
{
  return CleanText(this->Sheet.empty() ? this->Path.stem().string() : this->Sheet);
}

std::string TextSource::Place() const
{
  return this->Path.string() + (this->Sheet.empty() ? "" : ", sheet \"" + this->Sheet + '"');
}

std::vector<TextSource> OpenText(const std::filesystem::path& path, const std::string& encoding)
{
  return InFile(path.string(), [&] { return Open(path, encoding); });
}

} // namespace multiscale
