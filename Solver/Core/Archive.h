// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Core/Error.h"
#include "Solver/Core/Types.h"
#include "Solver/Parallel/Ranks.h"

#include <cereal/archives/portable_binary.hpp>

#include <cstdint>
#include <sstream>
#include <type_traits>
#include <vector>

namespace multiscale
{

/// Writes values to bytes or reads them back, on cereal's portable archive. It knows numbers,
/// strings, Eigen's matrices and std::vector, and any T for which there is a function
///   template <typename Archive> void Fields(Archive& archive, T& value) { archive(value.A, ...); }
///
/// Cereal's own containers would believe any length that they read. These refuse a length that the
/// bytes cannot hold, before they allocate it.
template <typename Cereal>
class Archive
{
public:
  /// `size` is the length of the stream, when reading.
  Archive(Cereal& cereal, std::uint64_t size)
    : Stream(cereal)
    , Budget(size)
  {
  }

  template <typename... Values>
  void operator()(Values&... values)
  {
    (this->Transfer(values), ...);
  }

private:
  static constexpr bool Reading = Cereal::is_loading::value;

  template <typename Value>
  void Transfer(Value& value)
  {
    if constexpr (std::is_arithmetic_v<Value> || std::is_enum_v<Value>)
    {
      this->Stream(value);
    }
    else
    {
      Fields(*this, value);
    }
  }

  void Transfer(bool& value)
  {
    std::uint8_t byte = value ? 1 : 0;
    this->Stream(byte);
    if constexpr (Reading)
    {
      value = byte != 0;
    }
  }

  void Transfer(std::string& text)
  {
    this->TransferLength(text);
    this->Stream(cereal::binary_data(text.data(), text.size()));
  }

  template <typename Value>
  void Transfer(std::vector<Value>& values)
  {
    this->TransferLength(values);
    for (Value& value : values)
    {
      this->Transfer(value);
    }
  }

  template <typename Scalar, int Rows, int Columns, int Layout>
  void Transfer(Eigen::Matrix<Scalar, Rows, Columns, Layout>& matrix)
  {
    auto rows = static_cast<std::uint32_t>(matrix.rows());
    auto columns = static_cast<std::uint32_t>(matrix.cols());
    this->Stream(rows, columns);
    if constexpr (Reading)
    {
      if ((Rows != Eigen::Dynamic && Index{ rows } != Rows) ||
        (Columns != Eigen::Dynamic && Index{ columns } != Columns))
      {
        throw cereal::Exception("a matrix has the wrong shape");
      }
      this->Spend(std::uint64_t{ rows } * columns);
      matrix.resize(rows, columns);
    }
    if (matrix.size() > 0)
    {
      this->Stream(cereal::binary_data(matrix.data(), matrix.size() * sizeof(Scalar)));
    }
  }

  template <typename Container>
  void TransferLength(Container& container)
  {
    auto length = static_cast<std::uint32_t>(container.size());
    this->Stream(length);
    if constexpr (Reading)
    {
      this->Spend(length);
      container.resize(length);
    }
  }

  // Every element takes at least one byte.
  void Spend(std::uint64_t elements)
  {
    if (elements > this->Budget)
    {
      throw cereal::Exception("a length exceeds the data");
    }
    this->Budget -= elements;
  }

  Cereal& Stream;
  std::uint64_t Budget;
};

template <typename Value>
Bytes Pack(const Value& value)
{
  using Cereal = cereal::PortableBinaryOutputArchive;
  std::ostringstream stream;
  Cereal cereal(stream, Cereal::Options::LittleEndian());
  // One Fields function serves both directions. Writing changes nothing.
  Archive<Cereal>(cereal, 0)(const_cast<Value&>(value));
  return stream.str();
}

/// Several values, one after another.
template <typename... Values>
Bytes PackAll(const Values&... values)
{
  return (Pack(values) + ...);
}

/// Throws cereal::Exception unless `bytes` are just what Pack gives for a Value.
template <typename Value>
Value Unpack(std::string_view bytes)
{
  using Cereal = cereal::PortableBinaryInputArchive;
  std::istringstream stream{ Bytes(bytes) };
  Cereal cereal(stream);
  Value value{};
  Archive<Cereal>(cereal, bytes.size())(value);
  if (stream.peek() != std::istringstream::traits_type::eof())
  {
    throw cereal::Exception("bytes are left over");
  }
  return value;
}

} // namespace multiscale
