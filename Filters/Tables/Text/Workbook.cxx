// SPDX-License-Identifier: BSD-3-Clause
#include "Filters/Tables/Text/Workbook.h"

#include "Filters/Tables/Names.h"
#include "Filters/Tables/Text/Numbers.h"
#include "Filters/Tables/TimeBase.h"
#include "Solver/Core/Error.h"
#include "Solver/Prepare/Limits.h"

#include <pugixml.hpp>
#include <zip.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

// GDAL's driver would do this in one call, but it drops the time of day under formats as common as
// "yyyy-mm-dd h:mm", and overlooks workbooks that count their days from 1904.

namespace multiscale
{
namespace
{

using Node = pugi::xml_node;

constexpr const char* Damaged =
  "The workbook cannot be opened. Save it again as .xlsx, without a password.";

/// Some programs put a namespace's prefix before every name.
bool IsCalled(std::string_view name, std::string_view wanted)
{
  return name.substr(name.find(':') + 1) == wanted;
}

Node Child(Node parent, std::string_view name)
{
  return parent.find_child([&](Node child) { return IsCalled(child.name(), name); });
}

/// A text, which may be in runs of different fonts.
std::string TextOf(Node item)
{
  std::string text = Child(item, "t").child_value();
  for (const Node run : item)
  {
    text += IsCalled(run.name(), "r") ? Child(run, "t").child_value() : "";
  }
  return text;
}

enum class Shown
{
  Number,
  Date,
  Clock
};

Shown ShownByCode(std::string_view code)
{
  // Units and colours stand in quotes, in brackets or after a backslash. [h] is elapsed hours.
  std::string letters;
  for (std::size_t at = 0; at < code.size(); ++at)
  {
    const bool opens =
      code[at] == '"' || (code[at] == '[' && code.find_first_of("hms", at) != at + 1);
    letters += code[at];
    at = opens ? std::min(code.find(code[at] == '"' ? '"' : ']', at + 1), code.size())
               : at + (code[at] == '\\' || code[at] == '_' ? 1 : 0);
  }
  const auto has = [&](const char* any) { return letters.find_first_of(any) != std::string::npos; };
  return has("ydYD") ? Shown::Date : has("hsHS") ? Shown::Clock : Shown::Number;
}

/// The formats that every workbook has without listing them.
Shown ShownById(int id)
{
  const auto within = [&](int first, int last) { return id >= first && id <= last; };
  return within(18, 21) || within(45, 47)                ? Shown::Clock
    : within(14, 22) || within(27, 36) || within(50, 58) ? Shown::Date
                                                         : Shown::Number;
}

/// From 0, for a reference such as "AB12". -1 if there is none.
int ColumnOf(std::string_view reference)
{
  int column = 0;
  for (const char letter : reference.substr(0, 3))
  {
    column = letter >= 'A' && letter <= 'Z' ? 26 * column + (letter - 'A' + 1) : column;
  }
  return column - 1;
}

void AddCell(std::string_view cell, std::string& text)
{
  const bool quoted = cell.find('"') != std::string_view::npos;
  text.append(quoted ? 1 : 0, '"');
  for (const char c : cell)
  {
    text.append(c == '"' ? 2 : 1, c == '\t' || c == '\n' || c == '\r' ? ' ' : c);
  }
  text.append(quoted ? 1 : 0, '"');
}

class Workbook
{
public:
  explicit Workbook(const std::filesystem::path& path)
    : Path(path)
    , Archive(zip_open(path.c_str(), ZIP_RDONLY, nullptr), zip_discard)
  {
    if (!this->Archive)
    {
      throw Error(Damaged);
    }
  }

  std::vector<TextSource> Read()
  {
    std::map<std::string, std::string> sheetParts;
    const pugi::xml_document links = this->Part("/xl/_rels/workbook.xml.rels");
    for (const Node link : links.document_element())
    {
      const auto part = std::filesystem::path("/xl") / link.attribute("Target").value();
      const auto type = std::filesystem::path(link.attribute("Type").value()).filename();
      if (type == "sharedStrings")
      {
        const pugi::xml_document texts = this->Part(part);
        const Node list = texts.document_element();
        std::transform(list.begin(), list.end(), std::back_inserter(this->Texts), TextOf);
      }
      else if (type == "styles")
      {
        this->ReadStyles(this->Part(part).document_element());
      }
      else if (type == "worksheet")
      {
        sheetParts[link.attribute("Id").value()] = part;
      }
    }
    const pugi::xml_document index = this->Part("/xl/workbook.xml");
    const bool from1904 =
      Child(index.document_element(), "workbookPr").attribute("date1904").as_bool();
    this->SerialOf1970 = from1904 ? 24107 : 25569;
    std::vector<TextSource> sheets;
    for (const Node sheet : Child(index.document_element(), "sheets"))
    {
      const auto id = sheet.find_attribute([](auto one) { return IsCalled(one.name(), "id"); });
      const auto part = sheetParts.extract(id.value());
      std::string text = part ? this->ReadSheet(this->Part(part.mapped()).document_element()) : "";
      if (!Trim(text).empty())
      {
        sheets.push_back({ this->Path, sheet.attribute("name").value(),
          std::make_shared<const std::string>(std::move(text)), '\t' });
      }
    }
    return sheets;
  }

private:
  pugi::xml_document Part(const std::filesystem::path& path) const
  {
    const std::string name = path.lexically_normal().relative_path().string();
    zip_stat_t about;
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(
      zip_fopen(this->Archive.get(), name.c_str(), ZIP_FL_NOCASE), zip_fclose);
    if (!file || zip_stat(this->Archive.get(), name.c_str(), ZIP_FL_NOCASE, &about) != 0)
    {
      throw Error(Damaged);
    }
    constexpr double memoryPerByte = 10;
    RequireMemory(memoryPerByte * about.size, "Unpacking the workbook");
    // The library tests the checksum once it is asked for more than there is.
    std::string bytes(about.size + 1, 0);
    pugi::xml_document document;
    if (zip_fread(file.get(), bytes.data(), about.size) != static_cast<zip_int64_t>(about.size) ||
      zip_fread(file.get(), bytes.data() + about.size, 1) != 0 ||
      !document.load_buffer(
        bytes.data(), about.size, pugi::parse_default | pugi::parse_ws_pcdata_single))
    {
      throw Error(Damaged);
    }
    return document;
  }

  void ReadStyles(Node styles)
  {
    std::map<int, Shown> listed;
    for (const Node format : Child(styles, "numFmts"))
    {
      listed[format.attribute("numFmtId").as_int()] =
        ShownByCode(format.attribute("formatCode").value());
    }
    for (const Node style : Child(styles, "cellXfs"))
    {
      const int id = style.attribute("numFmtId").as_int();
      this->Styles.push_back(listed.count(id) ? listed[id] : ShownById(id));
    }
  }

  /// Numbers, dates and times come with all their digits, whatever part of them is shown.
  std::string ReadCell(Node cell) const
  {
    const std::string_view type = cell.attribute("t").as_string("n");
    const pugi::xml_text value = Child(cell, "v").text();
    if (type == "s" && value.as_uint(-1) < this->Texts.size())
    {
      return this->Texts[value.as_uint()];
    }
    if (type == "s" || type == "inlineStr")
    {
      return TextOf(Child(cell, "is"));
    }
    if (type == "b")
    {
      return value.as_bool() ? "TRUE" : "FALSE";
    }
    const std::size_t style = cell.attribute("s").as_uint();
    const Shown shown =
      type == "n" && style < this->Styles.size() ? this->Styles[style] : Shown::Number;
    const double days = shown == Shown::Number ? Missing : ParseNumber(value.get(), '.').Value;
    constexpr double longestClock = 4000;
    if (!(days >= 0 && days < 3e6))
    {
      return value.get();
    }
    if (days >= (shown == Shown::Date ? 1 : longestClock))
    {
      return FormatDate((days - this->SerialOf1970) * SecondsPerDay);
    }
    const double seconds = std::round(days * SecondsPerDay * 1000) / 1000;
    return Text(
      static_cast<int>(seconds / 3600), FormatDate(seconds).substr(sizeof("1970-01-01T0")));
  }

  /// A row's number is its line's.
  std::string ReadSheet(Node sheet) const
  {
    constexpr unsigned mostRows = 1 << 20;
    std::string text;
    unsigned line = 1;
    for (const Node row : Child(sheet, "sheetData"))
    {
      const unsigned number = std::max(line, std::min(row.attribute("r").as_uint(), mostRows));
      text.append(number - line, '\n');
      line = number + 1;
      int column = -1;
      int reached = 0;
      for (const Node cell : row)
      {
        column = std::max(column + 1, ColumnOf(cell.attribute("r").value()));
        if (const std::string content = this->ReadCell(cell); !content.empty())
        {
          const std::size_t room = text.capacity();
          text.append(column - std::exchange(reached, column), '\t');
          AddCell(content, text);
          RequireMemory(text.capacity() > room ? 2.0 * text.capacity() : 0, "Reading the workbook");
        }
      }
      text += '\n';
    }
    return text;
  }

  std::filesystem::path Path;
  std::unique_ptr<zip_t, decltype(&zip_discard)> Archive;
  std::vector<std::string> Texts; ///< Cells give their place in these.
  std::vector<Shown> Styles;
  double SerialOf1970 = 0;
};

} // namespace

bool IsWorkbook(const std::filesystem::path& path)
{
  const std::string extension = Fold(path.extension().string());
  return extension == ".xlsx" || extension == ".xlsm";
}

std::vector<TextSource> ReadWorkbook(const std::filesystem::path& path)
{
  std::vector<TextSource> sheets = Workbook(path).Read();
  if (sheets.empty())
  {
    throw Error("The workbook has no cells. Check the path.");
  }
  sheets[0].Sheet = sheets.size() == 1 ? "" : sheets[0].Sheet;
  return sheets;
}

} // namespace multiscale
