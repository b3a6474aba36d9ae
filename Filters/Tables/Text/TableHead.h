// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Filters/Tables/Names.h"
#include "Filters/Tables/ReadOptions.h"
#include "Filters/Tables/Text/Sample.h"

#include <optional>

namespace multiscale
{

struct Column
{
  std::string Header; ///< "column 3" if there is none.
  bool HasHeader = false;
  multiscale::Role Role = multiscale::Role::Unknown;

  /// Of most cells that are not blank.
  CellKind Kind = CellKind::Blank;

  /// The first rows.
  std::vector<std::string> Cells;

  std::size_t CountDistinct() const;
  bool HasNoFractions() const;
};

/// What the first rows of a text table say about it.
struct TableHead
{
  TextSource Source;
  std::vector<Column> Columns;

  /// Rows come after this line. It is the header's, if there is one.
  std::size_t LastHeadLine = 0;
  std::size_t FirstDataLine = 0;
  bool HasHeader = false;

  /// The folded cells of the header and of the rows of units below it.
  std::vector<std::vector<std::string>> HeadRows;

  int Width() const { return static_cast<int>(this->Columns.size()); }

  /// The first column with that role, or -1.
  int Find(Role role) const;

  /// The column with that header, or with one that starts with those words, or with that number
  /// counted from 1. A series number before a code does not count. Else -1. Throws Error if
  /// different headers fit.
  int Find(const std::string& name) const;

  std::vector<std::string> Headers() const;

  bool IsHeadRow(const Row& row) const;

  /// Whether a row below the first of data is a header, but not this table's.
  bool IsOtherHeader(const Row& row) const;
};

enum class TableUse
{
  Series, ///< Each row has a time.
  Sites
};

/// Finds the separator, the first row of data and the header among titles, comments and rows of
/// units. A row that holds some of `names` is the likelier header. Throws Error.
TableHead ReadHead(const TextSource& source, const ReadOptions& options,
  TableUse use = TableUse::Series, const NameIndex& names = NameIndex());

/// The table of series that starts at a later header, or the first below it that has data.
std::optional<TableHead> ReadLaterHead(TextSource source, Line header, const ReadOptions& options);

} // namespace multiscale
