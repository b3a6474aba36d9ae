// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Filters/Tables/Text/Lines.h"
#include "Filters/Tables/Text/TableBody.h"

namespace multiscale
{

/// What some rows held besides plain numbers.
struct RowFindings
{
  ReadReport Report;
  std::string Failure;         ///< The first.
  bool NeedsOtherMark = false; ///< The failure is a number with the other decimal mark.
  std::string Grouped;         ///< The first cell with a point or comma between thousands.
  std::map<int, std::string> Units;
  std::optional<Line> End; ///< The header of another table. Later rows do not count.

  /// Takes in those of the rows that follow.
  void Add(const RowFindings& later, const TableHead& head);
  void AddUnit(int column, const std::string& unit, const TableHead& head);
};

/// Turns single lines into numbers and views of texts. Threads can share one.
class RowParser
{
public:
  RowParser(
    const TableHead& head, const ColumnChoice& choice, const ReadOptions& options, char mark);

  /// Fills one place per chosen column. Returns whether the line is a row of data.
  bool Parse(
    const Line& line, double* numbers, std::string_view* texts, RowFindings& findings) const;

private:
  bool IsChosen(const Line& line, RowFindings& findings) const;
  bool IsLabelled(const Line& line) const;
  void NoteSkipped(const Line& line, RowFindings& findings) const;
  double ParseCell(
    std::string_view cell, const Line& line, int column, RowFindings& findings) const;

  const TableHead& Head;
  const ColumnChoice& Choice;
  char Mark;
  std::vector<std::string> Labels; ///< The whole, then its parts if it has several.
  std::string KnownDate;
  NameIndex MissingWords;
  int Width;
  std::vector<int> NumberPlace; ///< Per column, or -1.
  std::vector<int> TextPlace;
};

} // namespace multiscale
