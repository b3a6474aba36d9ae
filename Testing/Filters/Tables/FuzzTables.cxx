// SPDX-License-Identifier: BSD-3-Clause
#include "Filters/Tables/Injections.h"
#include "Filters/Tables/Stations.h"
#include "Solver/Parallel/Parallel.h"
#include "Testing/Filters/Tables/Folder.h"
#include "Testing/Filters/Tables/Zip.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>

namespace multiscale
{
namespace
{

void CheckRecord(const Record& record)
{
  const bool sound = record.Values->rows() == record.Times.size() && record.Times.allFinite() &&
    record.Values->cols() == static_cast<Index>(record.Names.size()) &&
    record.Positions.allFinite() && !record.Values->array().isInf().any() &&
    std::is_sorted(record.Times.begin(), record.Times.end()) &&
    (record.AsSampled.empty() || record.AsSampled.size() == record.Names.size());
  if (!sound)
  {
    std::abort();
  }
}

/// An input is a table of series, then a form feed and a table of sites, then a form feed and a
/// character per option. The series may instead be the six parts of a workbook, if they start
/// with XML. An Error is a fine answer; any other exception ends the fuzzer.
void ReadInput(std::string_view input)
{
  const auto next = [&]
  {
    const std::string_view part = input.substr(0, input.find('\f'));
    input.remove_prefix(std::min(part.size() + 1, input.size()));
    return part;
  };
  static const Folder folder;
  auto series = folder.Path / "A.xlsx";
  if (input.substr(0, 1) == "<")
  {
    std::map<std::string, std::string> parts;
    for (const char* name : { "workbook.xml", "_rels/workbook.xml.rels", "a", "b", "c", "d" })
    {
      parts[name] = next();
    }
    WriteWorkbook(series, parts);
  }
  else
  {
    series = folder.Write("log_A.csv", next());
  }
  const std::string_view sites = next();
  const auto choice = [&](std::size_t i, int count)
  { return i < input.size() ? static_cast<unsigned char>(input[i]) % count : 0; };

  ReadOptions options;
  options.TimeFormat = static_cast<TimeFormat>(choice(0, 6));
  options.DecimalMark = static_cast<DecimalMark>(choice(1, 3));
  options.ValueColumn = choice(2, 6) ? Text(choice(2, 6)) : "";
  options.TimeColumn = choice(3, 6) ? Text(choice(3, 6)) : "";
  options.Quantity = std::array{ "", "Br", "Br; total" }[choice(4, 3)];
  options.ForcingColumns.resize(choice(5, 2), "rain");
  options.MissingValues.resize(choice(6, 2), "-1");
  options.TimeStep = choice(7, 3);
  options.Encoding = choice(8, 2) ? "windows-1252" : "UTF-8";
  try
  {
    if (choice(9, 2))
    {
      ReadInjections(series, "2024-01-01T00:00:00", "hours");
    }
    else
    {
      CheckRecord(
        ReadStations({ series }, sites.empty() ? "" : folder.Write("places", sites), options)
          .Record);
    }
  }
  catch (const Error&)
  {
  }
}

} // namespace
} // namespace multiscale

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
  multiscale::WithThreads(1,
    [&] {
      multiscale::ReadInput({ reinterpret_cast<const char*>(data), size });
    });
  return 0;
}
