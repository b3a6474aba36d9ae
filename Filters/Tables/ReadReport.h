// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Core/Error.h"

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace multiscale
{

/// What a reader understood. It stays short however many files and cells there are.
class ReadReport
{
public:
  enum Weight
  {
    Note,
    Warning
  };

  /// Adds "topic: details", or "topic: count (details)". A known topic only adds to its count.
  void Add(
    Weight weight, const std::string& topic, const std::string& details, std::size_t count = 0);
  void Add(const ReadReport& other);

  bool Has(std::string_view topic) const;

  /// All lines of at least that weight.
  std::vector<std::string> Lines(Weight least = Note) const;

private:
  struct Entry
  {
    Weight Level;
    std::string Topic;
    std::string Details;
    std::size_t Count;
  };
  std::vector<Entry> Entries;
};

/// The first few names, with commas.
std::string ListOf(const std::vector<std::string>& names);

} // namespace multiscale
