// SPDX-License-Identifier: BSD-3-Clause
#include "Filters/Tables/NetCDF/NetCDFFile.h"

#include "Filters/Tables/InFile.h"
#include "Filters/Tables/Names.h"
#include "Solver/Core/Error.h"
#include "Solver/Prepare/Limits.h"

#include <netcdf.h>

#include <algorithm>
#include <array>
#include <iomanip>

namespace multiscale
{
namespace
{

using Name = std::array<char, NC_MAX_NAME + 1>;

void Check(int status)
{
  if (status != NC_NOERR)
  {
    throw Error(nc_strerror(status), ". Check that this is a whole netCDF file.");
  }
}

/// What stands in the places that were never written.
double DefaultFill(int type)
{
  switch (type)
  {
    case NC_SHORT:
      return NC_FILL_SHORT;
    case NC_USHORT:
      return NC_FILL_USHORT;
    case NC_INT:
      return NC_FILL_INT;
    case NC_UINT:
      return NC_FILL_UINT;
    case NC_INT64:
      return static_cast<double>(NC_FILL_INT64);
    default:
      return NC_FILL_DOUBLE;
  }
}

/// How many values a signed whole type has, which those marked _Unsigned are read with. Else zero.
double CountOfSigned(int type)
{
  return type == NC_BYTE ? 0x1p8 : type == NC_SHORT ? 0x1p16 : type == NC_INT ? 0x1p32 : 0;
}

/// Copies and frees strings that the library allocated.
std::vector<std::string> Adopt(std::vector<char*>& strings)
{
  std::vector<std::string> texts(strings.size());
  std::transform(strings.begin(), strings.end(), texts.begin(),
    [](const char* text) { return text ? text : ""; });
  nc_free_string(strings.size(), strings.data());
  return texts;
}

} // namespace

std::string Variable::Attribute(const char* name) const
{
  const auto found = this->Texts.find(name);
  return found == this->Texts.end() ? "" : found->second;
}

bool Variable::Says(const char* attribute, const char* part) const
{
  const std::string text = Fold(this->Attribute(attribute));
  return !text.empty() && text.find(part) != std::string::npos;
}

bool Variable::RunsAlong(const Variable& other) const
{
  return !other.Declared.empty() &&
    std::all_of(other.Declared.begin(), other.Declared.end(),
      [&](int dimension)
      { return std::count(this->Declared.begin(), this->Declared.end(), dimension) > 0; });
}

NetCDFFile::NetCDFFile(const std::filesystem::path& path)
{
  RequireFile(path);
  // A canonical path cannot be mistaken for an address on the network.
  Check(nc_open(std::filesystem::canonical(path).c_str(), NC_NOWRITE, &this->Id));
  this->Size = std::filesystem::file_size(path);
}

NetCDFFile::~NetCDFFile()
{
  nc_close(this->Id);
}

std::vector<int> NetCDFFile::AllDimensions(int variable) const
{
  int count = 0;
  Check(nc_inq_varndims(this->Id, variable, &count));
  std::vector<int> dimensions(count);
  Check(nc_inq_vardimid(this->Id, variable, dimensions.data()));
  return dimensions;
}

std::vector<Variable> NetCDFFile::ListVariables() const
{
  int count = 0;
  Check(nc_inq_nvars(this->Id, &count));
  std::vector<Variable> variables;
  for (int id = 0; id < count; ++id)
  {
    Name name{};
    int type = 0;
    Check(nc_inq_var(this->Id, id, name.data(), &type, nullptr, nullptr, nullptr));
    Variable variable{ id, type, name.data(), type == NC_CHAR || type == NC_STRING, false,
      this->AllDimensions(id), {}, this->TextAttributes(id) };
    if (type == NC_CHAR && !variable.Declared.empty())
    {
      variable.Declared.pop_back();
    }
    std::copy_if(variable.Declared.begin(), variable.Declared.end(),
      std::back_inserter(variable.Dimensions), [&](int d) { return this->Length(d) != 1; });
    if (variable.Declared.size() == 1)
    {
      Check(nc_inq_dimname(this->Id, variable.Declared[0], name.data()));
      variable.IsDimension = variable.Name == name.data();
    }
    if (type <= NC_MAX_ATOMIC_TYPE)
    {
      variables.push_back(std::move(variable));
    }
  }
  return variables;
}

void NetCDFFile::RequireWhole() const
{
  int format = 0;
  Check(nc_inq_format(this->Id, &format));
  if (format == NC_FORMAT_NETCDF4 || format == NC_FORMAT_NETCDF4_CLASSIC)
  {
    return; // These may be compressed, and the library checks their length itself.
  }
  double bytes = 0;
  for (const Variable& variable : this->ListVariables())
  {
    std::size_t each = 0;
    Check(nc_inq_type(this->Id, variable.Type, nullptr, &each));
    bytes += each * this->CountValues(variable);
  }
  if (bytes > this->Size)
  {
    throw Error("The file is cut short. Copy or download it again.");
  }
}

Index NetCDFFile::Length(int dimension) const
{
  std::size_t length = 0;
  Check(nc_inq_dimlen(this->Id, dimension, &length));
  RequireMemory(8.0 * length, "A dimension of the file");
  return static_cast<Index>(length);
}

std::map<std::string, std::string> NetCDFFile::TextAttributes(int variable) const
{
  int count = 0;
  Check(nc_inq_varnatts(this->Id, variable, &count));
  std::map<std::string, std::string> texts;
  for (int i = 0; i < count; ++i)
  {
    Name name{};
    int type = NC_NAT;
    std::size_t length = 0;
    Check(nc_inq_attname(this->Id, variable, i, name.data()));
    Check(nc_inq_att(this->Id, variable, name.data(), &type, &length));
    if (type == NC_CHAR)
    {
      std::string text(length, ' ');
      Check(nc_get_att_text(this->Id, variable, name.data(), text.data()));
      texts[name.data()] = Trim(text);
    }
    else if (type == NC_STRING && length > 0)
    {
      std::vector<char*> strings(length);
      Check(nc_get_att_string(this->Id, variable, name.data(), strings.data()));
      texts[name.data()] = Trim(Adopt(strings)[0]);
    }
  }
  return texts;
}

std::vector<double> NetCDFFile::NumberAttribute(const Variable& variable, const char* name) const
{
  std::size_t length = 0;
  nc_inq_attlen(this->Id, variable.Id, name, &length);
  std::vector<double> numbers(length);
  const bool found =
    length > 0 && nc_get_att_double(this->Id, variable.Id, name, numbers.data()) == NC_NOERR;
  return found ? numbers : std::vector<double>();
}

double NetCDFFile::CountValues(const Variable& variable) const
{
  double count = 1;
  for (const int dimension : this->AllDimensions(variable.Id))
  {
    count *= this->Length(dimension);
  }
  RequireMemory(count * sizeof(double), "Variable " + variable.Name);
  return count;
}

RowMatrix NetCDFFile::ReadNumbers(const Variable& variable) const
{
  const Index count = this->CountValues(variable);
  const Index rows = variable.Dimensions.empty() ? 1 : this->Length(variable.Dimensions[0]);
  if (count == 0)
  {
    throw Error("Variable ", variable.Name, " is empty. Choose a file that has data.");
  }
  RowMatrix numbers(rows, count / rows);
  Check(nc_get_var_double(this->Id, variable.Id, numbers.data()));

  const auto attribute = [&](const char* name, double otherwise)
  {
    const auto found = this->NumberAttribute(variable, name);
    return found.empty() ? otherwise : found[0];
  };
  auto codes = this->NumberAttribute(variable, "missing_value");
  // The default of a signed type would lie amid the values of an unsigned one.
  codes.push_back(attribute(
    "_FillValue", variable.Says("_Unsigned", "true") ? Missing : DefaultFill(variable.Type)));
  auto range = this->NumberAttribute(variable, "valid_range");
  if (range.size() != 2)
  {
    range = { attribute("valid_min", Missing), attribute("valid_max", Missing) };
  }
  // Codes and limits are often given in double precision for values that are stored in single.
  const double wrap = variable.Says("_Unsigned", "true") ? CountOfSigned(variable.Type) : 0;
  const auto stored = [&](double value) {
    return variable.Type == NC_FLOAT ? static_cast<float>(value) : value + (value < 0 ? wrap : 0);
  };
  std::transform(codes.begin(), codes.end(), codes.begin(), stored);
  std::transform(range.begin(), range.end(), range.begin(), stored);
  const double scale = attribute("scale_factor", 1);
  const double offset = attribute("add_offset", 0);
  for (double& value : numbers.reshaped<Eigen::RowMajor>())
  {
    value += value < 0 ? wrap : 0;
    const bool missing =
      value < range[0] || value > range[1] || std::count(codes.begin(), codes.end(), value);
    value = missing ? Missing : value * scale + offset;
  }
  return numbers;
}

std::vector<std::string> NetCDFFile::ReadTexts(const Variable& variable) const
{
  const std::size_t count = this->CountValues(variable);
  std::vector<std::string> texts;
  if (variable.Type == NC_STRING)
  {
    std::vector<char*> strings(count);
    Check(nc_get_var_string(this->Id, variable.Id, strings.data()));
    texts = Adopt(strings);
  }
  else if (variable.Type == NC_CHAR)
  {
    std::string all(count, 0);
    Check(nc_get_var_text(this->Id, variable.Id, all.data()));
    const auto dimensions = this->AllDimensions(variable.Id);
    const std::size_t length = dimensions.empty() ? 1 : this->Length(dimensions.back());
    for (std::size_t at = 0; at < count; at += length)
    {
      const std::string padded = all.substr(at, length);
      texts.push_back(padded.substr(0, padded.find('\0')));
    }
  }
  else
  {
    const RowMatrix numbers = this->ReadNumbers(variable);
    for (const double number : numbers.col(0))
    {
      texts.push_back(Text(std::setprecision(16), number));
    }
  }
  return texts;
}

} // namespace multiscale
