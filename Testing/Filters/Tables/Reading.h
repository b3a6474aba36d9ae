// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Filters/Tables/Stations.h"
#include "Testing/Filters/Tables/Folder.h"

#include <gmock/gmock.h>

namespace multiscale
{

using Rows = std::vector<std::vector<double>>;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr const char* SitesAB = "site,x,y\nA,0,0\nB,10,5\n";

/// Reads a table of series with a table of sites.
inline Stations Read(
  std::string_view series, const ReadOptions& options = {}, std::string_view sites = SitesAB)
{
  const Folder folder;
  return ReadStations(
    { folder.Write("series.csv", series) }, folder.Write("places.csv", sites), options);
}

/// The message with which `read` fails.
template <typename Function>
std::string Refusal(const Function& read)
{
  try
  {
    read();
  }
  catch (const Error& error)
  {
    return error.what();
  }
  return "no refusal";
}

inline std::string Refusal(
  const char* series, const ReadOptions& options = {}, std::string_view sites = SitesAB)
{
  return Refusal([&] { Read(series, options, sites); });
}

inline std::string Report(const Stations& stations, ReadReport::Weight least = ReadReport::Note)
{
  std::string text;
  for (const std::string& line : stations.Report.Lines(least))
  {
    text += line + "\n";
  }
  return text;
}

inline std::string Warnings(const Stations& stations)
{
  return Report(stations, ReadReport::Warning);
}

inline std::vector<double> TimesOf(const Stations& stations)
{
  return { stations.Record.Times.begin(), stations.Record.Times.end() };
}

inline void ExpectValues(const Stations& stations, const Rows& expected)
{
  const RowMatrix& values = *stations.Record.Values;
  ASSERT_EQ(values.rows(), expected.size()) << Report(stations);
  for (Index row = 0; row < values.rows(); ++row)
  {
    const std::vector<double> found(values.row(row).begin(), values.row(row).end());
    EXPECT_THAT(found, testing::Pointwise(testing::NanSensitiveDoubleNear(1e-9), expected[row]))
      << "row " << row;
  }
}

} // namespace multiscale
