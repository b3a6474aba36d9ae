// SPDX-License-Identifier: BSD-3-Clause
#include "Filters/Tables/Text/Sheets.h"

#include "Filters/Tables/InFile.h"

#include <algorithm>

namespace multiscale
{
namespace
{

/// Those that are asked for or else, of several, those that could hold series.
std::vector<TextSource> ChooseSheets(const std::vector<TextSource>& sheets,
  const std::optional<TextSource>& sites, const ReadOptions& options)
{
  if (sheets.size() == 1)
  {
    return sheets;
  }
  std::vector<std::string> names(sheets.size());
  std::transform(sheets.begin(), sheets.end(), names.begin(), std::mem_fn(&TextSource::Name));
  std::vector<TextSource> chosen;
  for (const std::string& name : options.Sheets)
  {
    const int place = NameIndex(names).Find(name);
    if (place < 0)
    {
      throw Error(sheets[0].Path.string(), " has no sheet \"", name, "\". Set Sheets to some of ",
        ListOf(names), ".");
    }
    chosen.push_back(sheets[place]);
  }
  for (const TableHead& head :
    ReadHeads(chosen.empty() ? sheets : std::vector<TextSource>(), options))
  {
    std::error_code ignored;
    if (!IsLogSheet(head.Source) &&
      !(sites && sites->Sheet == head.Source.Sheet &&
        std::filesystem::equivalent(sites->Path, head.Source.Path, ignored)))
    {
      chosen.push_back(head.Source);
    }
  }
  return chosen.empty() ? std::vector{ sheets[0] } : chosen;
}

/// Two sheets with the same site are likely two quantities.
void RequireOneSheetPerSite(const std::vector<SeriesFile>& sheets)
{
  std::map<std::string, std::string> sheetOfSite;
  for (const SeriesFile& sheet : sheets)
  {
    for (const SeriesBlock& block : sheet.Blocks)
    {
      for (Index i = 0; i < block.Values.cols() && !sheet.Sheet.empty(); ++i)
      {
        const std::string& name = block.Names[i];
        if (!block.Values.col(i).array().isNaN().all() &&
          sheetOfSite.try_emplace(Fold(name), sheet.Sheet).first->second != sheet.Sheet)
        {
          throw Error("The sheets ", ListOf({ sheetOfSite[Fold(name)], sheet.Sheet }),
            " both have values of \"", name,
            "\". Set Sheets to the one to read, or to all that hold the same quantity.");
        }
      }
    }
  }
}

} // namespace

std::vector<TableHead> ReadHeads(const std::vector<TextSource>& sheets, const ReadOptions& options)
{
  if (sheets.size() == 1)
  {
    return { InFile(sheets[0].Place(), [&] { return ReadHead(sheets[0], options); }) };
  }
  std::vector<TableHead> heads;
  for (const TextSource& sheet : sheets)
  {
    try
    {
      TableHead head = ReadHead(sheet, options);
      FindTimeColumns(head, options, NameIndex());
      heads.push_back(std::move(head));
    }
    catch (const Error&)
    {
      continue; // Notes, or a cover page.
    }
  }
  return heads;
}

bool IsLogSheet(const TextSource& sheet)
{
  return NameIndex({ "injection", "injections", "injection log" }).Find(sheet.Sheet) >= 0;
}

std::vector<SeriesFile> ReadSheets(const std::vector<TextSource>& sheets,
  const std::optional<TextSource>& sites, const Catalogue& catalogue, const ReadOptions& options,
  const ReadProgress& progress)
{
  std::vector<SeriesFile> tables;
  std::vector<std::string> leftOut;
  for (const TextSource& sheet : ChooseSheets(sheets, sites, options))
  {
    try
    {
      auto more = ReadSeriesTables(sheet, catalogue, options, progress);
      std::move(more.begin(), more.end(), std::back_inserter(tables));
    }
    catch (const NoSeries& error)
    {
      leftOut.push_back(Text(sheet.Place(), ": ", error.what()));
    }
    catch (const Error& error)
    {
      throw Error(sheet.Place(), ": ", error.what(),
        sheet.Sheet.empty() ? "" : " Or set Sheets to the others.");
    }
  }
  if (tables.empty())
  {
    throw Error(leftOut[0]);
  }
  for (const std::string& reason : leftOut)
  {
    tables[0].Report.Add(ReadReport::Warning, "Sheet left out", reason);
  }
  for (SeriesFile& table : tables)
  {
    if (!table.Sheet.empty())
    {
      table.Report.Add(ReadReport::Note, "Sheet", table.Sheet);
    }
  }
  if (options.Sheets.empty())
  {
    InFile(sheets[0].Path.string(), [&] { RequireOneSheetPerSite(tables); });
  }
  return tables;
}

} // namespace multiscale
