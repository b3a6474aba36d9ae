// SPDX-License-Identifier: BSD-3-Clause
#include "Filters/Tables/Sites/SitesFile.h"

#include "Filters/Tables/Text/Numbers.h"
#include "Filters/Tables/Text/TableBody.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

namespace multiscale
{
namespace
{

namespace fs = std::filesystem;

/// The first column of numbers with that role, or the first whose numbers stay within `limit`:
/// a table may also have degrees, minutes and seconds run together.
int FindNumbers(const TableHead& head, Role role, double limit = Missing)
{
  const auto exceeds = [&](const std::string& cell)
  { return std::abs(ParseAnyNumber(cell).Value) > limit; };
  int first = -1;
  for (int i = 0; i < head.Width(); ++i)
  {
    const Column& column = head.Columns[i];
    if (column.Role == role && column.Kind == CellKind::Number)
    {
      if (std::none_of(column.Cells.begin(), column.Cells.end(), exceeds))
      {
        return i;
      }
      first = first < 0 ? i : first;
    }
  }
  return first;
}

std::size_t CountSeen(const std::vector<std::string>& cells, const NameIndex& seen)
{
  std::set<int> found;
  for (const std::string& cell : cells)
  {
    found.insert(seen.Find(cell));
  }
  return found.size() - found.count(-1);
}

int ChooseNameColumn(const TableHead& head, const TableBody& body, const NameIndex& seen)
{
  const auto rank = [&](const auto& entry)
  {
    const Column& column = head.Columns[entry.first];
    const bool likely =
      column.Role == Role::Site || column.Kind == CellKind::Text || entry.first == 0;
    const std::size_t count = likely ? CountSeen(entry.second.Texts, seen) : 0;
    const bool tellsApart = 2 * entry.second.Texts.size() > entry.second.Codes.size();
    return std::tuple(count > 0 && tellsApart, count, column.Role == Role::Site,
      column.Kind == CellKind::Text, SpeaksOfSites(column.Header));
  };
  const auto best = std::max_element(body.Texts.begin(), body.Texts.end(),
    [&](const auto& a, const auto& b) { return rank(a) < rank(b); });
  if (best == body.Texts.end())
  {
    throw Error("The sites table has no names. Add a column headed site.");
  }
  return best->first;
}

/// The sites table may come from another program than the series, so DecimalMark only settles it
/// where it is ambiguous.
TableBody ReadRows(
  const TableHead& head, const ColumnChoice& choice, const ReadOptions& options, ReadReport& report)
{
  ReadOptions automatic = options;
  automatic.DecimalMark = DecimalMark::Automatic;
  automatic.MissingValues.clear();
  try
  {
    return ReadBody(head, choice, automatic, report);
  }
  catch (const Error&)
  {
    return ReadBody(head, choice, options, report);
  }
}

bool SpeaksOfPositions(const std::string& name)
{
  const std::string folded = Fold(name);
  const std::array words{ "site", "station", "well", "coord", "location", "position", "gauge" };
  return std::any_of(words.begin(), words.end(),
    [&](const char* word) { return folded.find(word) != std::string::npos; });
}

bool IsNamedLikeSiteTable(const fs::path& path)
{
  const std::array extensions{ ".csv", ".tsv", ".txt", ".rdb", ".xlsx" };
  return std::count(extensions.begin(), extensions.end(), Fold(path.extension().string())) &&
    SpeaksOfPositions(path.stem().string());
}

/// Whether a table has a row per position, unlike series that repeat theirs.
bool HasPositions(const TextSource& source, const ReadOptions& options)
{
  try
  {
    const TableHead head = ReadHead(source, options, TableUse::Sites);
    const CoordinateColumns coordinates(head);
    return coordinates.Found() &&
      std::any_of(head.Columns.begin(), head.Columns.end(),
        [](const Column& column)
        {
          return (column.Kind == CellKind::Text || column.Role == Role::Site) &&
            2 * column.CountDistinct() > column.Cells.size();
        });
  }
  catch (const Error&)
  {
    return false;
  }
}

bool ListsSeenSites(const fs::path& path, const ReadOptions& options, const NameIndex& seen)
{
  try
  {
    ReadReport ignored;
    const SiteTable sites = ReadSiteTable(OpenSiteTable(path, options), options, seen, ignored);
    return CountSeen(sites.Names, seen) > 0;
  }
  catch (const Error&)
  {
    // A table by this very name is meant, and the user must hear what is wrong with it.
    return Fold(path.stem().string()) == "sites";
  }
}

} // namespace

void RequireSignedDegrees(const Column& column)
{
  for (const std::string& cell : column.Cells)
  {
    if (ParseAnyNumber(cell).Unit.find_first_of("ws") != std::string::npos)
    {
      throw Error(
        "Write \"", CleanText(cell), "\" in decimal degrees, negative for west and south.");
    }
  }
}

CoordinateColumns::CoordinateColumns(const TableHead& head)
  : Columns{ FindNumbers(head, Role::X), FindNumbers(head, Role::Y), FindNumbers(head, Role::Z) }
  , Geographic(!this->Found())
{
  if (this->Geographic)
  {
    this->Columns[0] = FindNumbers(head, Role::Longitude, 360);
    this->Columns[1] = FindNumbers(head, Role::Latitude, 90);
  }
  if (this->Geographic && this->Found())
  {
    RequireSignedDegrees(head.Columns[this->Columns[0]]);
    RequireSignedDegrees(head.Columns[this->Columns[1]]);
  }
}

SiteTable ReadSiteTable(
  const TextSource& source, const ReadOptions& options, const NameIndex& seen, ReadReport& report)
{
  const TableHead head = ReadHead(source, options, TableUse::Sites);
  const CoordinateColumns coordinates(head);
  if (!coordinates.Found())
  {
    throw Error(
      "The sites table needs columns of numbers headed x and y, or longitude and latitude "
      "in decimal degrees. It has ",
      ListOf(head.Headers()), ".");
  }
  ColumnChoice choice{ coordinates.Columns[0], {}, coordinates.Columns, "" };
  for (int i = 0; i < head.Width(); ++i)
  {
    const bool shifted = !head.Columns[i].HasHeader && i > 0;
    if (!shifted && !std::count(choice.Numbers.begin(), choice.Numbers.end(), i))
    {
      choice.Texts.push_back(i);
    }
  }
  const TableBody body = ReadRows(head, choice, options, report);
  const int names = ChooseNameColumn(head, body, seen);
  RequireFewSites(body.Texts.at(names).Texts.size());

  const NameIndex totals({ "total", "sum", "mean", "average" });
  SiteTable sites;
  sites.Geographic = coordinates.Geographic;
  for (Index row = 0; row < body.Numbers.rows(); ++row)
  {
    const auto at = body.Numbers.row(row);
    const std::string name = SiteName(body.Texts.at(names)[row]);
    if (totals.Find(name) >= 0 && seen.Find(name) < 0)
    {
      continue;
    }
    if (!sites.Add(name, { at[0], at[1], at[2] }))
    {
      report.Add(ReadReport::Warning, "Rows of the sites table left out as incomplete or repeated",
        "first \"" + name + '"', 1);
      continue;
    }
    for (const auto& [i, texts] : body.Texts)
    {
      if (i != names && head.Columns[i].Kind == CellKind::Number)
      {
        const Number number = ParseNumber(texts[row], body.Mark);
        sites.Attributes[head.Columns[i].Header].resize(
          sites.Names.size(), number.HasValue() ? number.Value : ParseAnyNumber(texts[row]).Value);
      }
      else if (i != names && head.Columns[i].Kind == CellKind::Text && head.Columns[i].HasHeader)
      {
        sites.Labels[head.Columns[i].Header].resize(sites.Names.size(), CleanText(texts[row]));
      }
    }
  }
  return sites;
}

TextSource OpenSiteTable(const fs::path& path, const ReadOptions& options)
{
  auto sheets = OpenText(path, options.Encoding);
  std::stable_partition(sheets.begin(), sheets.end(),
    [](const TextSource& sheet) { return SpeaksOfPositions(sheet.Sheet); });
  const auto found = std::find_if(sheets.begin(), sheets.end(),
    [&](const TextSource& sheet) { return sheets.size() == 1 || HasPositions(sheet, options); });
  return found == sheets.end() ? sheets[0] : *found;
}

std::optional<TextSource> FindSiteTable(const std::vector<fs::path>& series,
  const std::vector<TextSource>& sheets, const ReadOptions& options, const NameIndex& seen)
{
  for (const TextSource& sheet : sheets)
  {
    if (SpeaksOfPositions(sheet.Sheet) && HasPositions(sheet, options))
    {
      return sheet;
    }
  }
  std::set<fs::path> taken;
  for (const fs::path& path : series)
  {
    taken.insert(path.filename());
  }
  // The table whose name shares most words with that of the series is the likeliest.
  const auto words = Words(series[0].stem().string());
  std::multimap<std::pair<int, bool>, fs::path, std::greater<>> ranked;
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(fs::absolute(series[0]).parent_path(), ignored))
  {
    const fs::path& path = entry.path();
    if (!taken.count(path.filename()) && IsNamedLikeSiteTable(path))
    {
      const auto own = Words(path.stem().string());
      const auto shared = std::count_if(own.begin(), own.end(),
        [&](const std::string& word) { return std::count(words.begin(), words.end(), word) > 0; });
      ranked.emplace(std::pair(shared, Fold(path.stem().string()) == "sites"), path);
    }
  }
  auto found = ranked.end();
  for (auto next = ranked.begin();
       next != ranked.end() && (found == ranked.end() || next->first == found->first); ++next)
  {
    if (ListsSeenSites(next->second, options, seen) && std::exchange(found, next) != ranked.end())
    {
      throw Error("Several tables in the folder list these sites, such as ",
        next->second.filename().string(), ". Set SitesFile to the right one.");
    }
  }
  return found == ranked.end() ? std::nullopt
                               : std::optional(OpenSiteTable(found->second, options));
}

} // namespace multiscale
