// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include <string>
#include <tuple>
#include <vector>

namespace multiscale
{

enum class TimeFormat
{
  Automatic,
  DayFirst,
  MonthFirst,
  YearFirst,
  SpreadsheetSerial,
  Number
};

enum class DecimalMark
{
  Automatic,
  Point,
  Comma
};

/// What settles a file that could be read in several ways. Messages use these names.
struct ReadOptions
{
  std::string ValueColumn;
  std::string TimeColumn;

  /// The rows to read from a long table that holds several quantities. Semicolons join labels
  /// that a row must all have.
  std::string Quantity;

  /// Of a workbook. None means all that hold series.
  std::vector<std::string> Sheets;

  /// Series that belong to no site.
  std::vector<std::string> ForcingColumns;

  /// Numbers or words that stand for a missing value, besides the usual ones.
  std::vector<std::string> MissingValues;

  multiscale::TimeFormat TimeFormat = multiscale::TimeFormat::Automatic;
  multiscale::DecimalMark DecimalMark = multiscale::DecimalMark::Automatic;
  std::string Encoding = "UTF-8";

  /// In the record's unit. Zero takes the usual step.
  double TimeStep = 0;

  bool operator==(const ReadOptions& other) const
  {
    const auto fields = [](const ReadOptions& o)
    {
      return std::tie(o.ValueColumn, o.TimeColumn, o.Quantity, o.Sheets, o.ForcingColumns,
        o.MissingValues, o.TimeFormat, o.DecimalMark, o.Encoding, o.TimeStep);
    };
    return fields(*this) == fields(other);
  }
};

} // namespace multiscale
