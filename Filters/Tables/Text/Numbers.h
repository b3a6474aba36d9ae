// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Core/Types.h"

#include <string>
#include <string_view>

namespace multiscale
{

/// What one cell of a column of numbers says.
struct Number
{
  enum Kind
  {
    Blank,   ///< Empty, NA and the like.
    Word,    ///< Text without digits, such as "dry", or a spreadsheet's error.
    Damaged, ///< Digits that make no number.
    Plain,
    NonDetect, ///< "<0.5" or "ND<0.5". The value is half the limit.
    OverRange  ///< ">100". The value is the limit.
  };
  Kind Is = Blank;
  double Value = Missing;
  bool Grouped = false; ///< It relies on a point or comma being a thousands separator.
  std::string Unit;     ///< The text after the number.

  bool HasValue() const { return this->Is >= Plain; }
};

/// `mark` is the decimal mark: a point or a comma.
Number ParseNumber(std::string_view cell, char mark);

/// For cells whose decimal mark does not matter or is not known yet.
Number ParseAnyNumber(std::string_view cell);

/// Turns infinities and codes such as -9999 into NaN, and returns how many there were. A code that
/// is no more frequent than the values around it in its column is a measurement, and stays.
Index RemoveSentinels(RowMatrix& values);

} // namespace multiscale
