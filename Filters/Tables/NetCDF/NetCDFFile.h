// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Core/Types.h"

#include <filesystem>
#include <string>
#include <vector>

namespace multiscale
{

/// The root group of a netCDF file, open for reading. Throws Error.
class NetCDFFile
{
public:
  struct Variable
  {
    int Id = 0;
    int Type = 0;
    std::string Name;
    std::vector<int> Dimensions; ///< Without the length of a text.
    bool IsText = false;
  };

  explicit NetCDFFile(const std::filesystem::path& path);
  ~NetCDFFile();
  NetCDFFile(const NetCDFFile&) = delete;
  NetCDFFile& operator=(const NetCDFFile&) = delete;

  /// The library reads the lost end of a classic file as zeros.
  void RequireWhole() const;

  std::vector<Variable> ListVariables() const;
  Index Length(int dimension) const;
  std::string DimensionName(int dimension) const;

  /// Empty if there is none.
  std::string Attribute(const Variable& variable, const char* name) const;

  /// Unpacked, and NaN where missing. The rows are the first dimension.
  RowMatrix ReadNumbers(const Variable& variable) const;

  /// Numbers are written out.
  std::vector<std::string> ReadTexts(const Variable& variable) const;

private:
  std::vector<double> NumberAttribute(const Variable& variable, const char* name) const;
  std::vector<int> AllDimensions(int variable) const;
  double CountValues(const Variable& variable) const;

  int Id = -1;
  double Size = 0;
};

} // namespace multiscale
