// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Core/Types.h"

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace multiscale
{

struct Variable
{
  int Id = 0;
  int Type = 0;
  std::string Name;
  bool IsText = false;
  bool IsDimension = false; ///< Whether it has the name of its only dimension.

  /// Without the length of a text. `Dimensions` also lacks those of length 1.
  std::vector<int> Declared;
  std::vector<int> Dimensions;

  std::map<std::string, std::string> Texts; ///< The attributes that are text.

  /// Empty if there is none.
  std::string Attribute(const char* name) const;

  /// Whether it has the attribute, with `part` in it in any letter case.
  bool Says(const char* attribute, const char* part) const;

  /// Whether it is declared with all dimensions of the other, which has some.
  bool RunsAlong(const Variable& other) const;
};

/// The root group of a netCDF file, open for reading. Throws Error.
class NetCDFFile
{
public:
  explicit NetCDFFile(const std::filesystem::path& path);
  ~NetCDFFile();
  NetCDFFile(const NetCDFFile&) = delete;
  NetCDFFile& operator=(const NetCDFFile&) = delete;

  /// The library reads the lost end of a classic file as zeros.
  void RequireWhole() const;

  std::vector<Variable> ListVariables() const;
  Index Length(int dimension) const;

  /// Unpacked, and NaN where missing. The rows are the first dimension.
  RowMatrix ReadNumbers(const Variable& variable) const;

  /// Numbers are written out.
  std::vector<std::string> ReadTexts(const Variable& variable) const;

private:
  std::map<std::string, std::string> TextAttributes(int variable) const;
  std::vector<double> NumberAttribute(const Variable& variable, const char* name) const;
  std::vector<int> AllDimensions(int variable) const;
  double CountValues(const Variable& variable) const;

  int Id = -1;
  double Size = 0;
};

} // namespace multiscale
