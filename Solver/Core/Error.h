// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include <sstream>
#include <stdexcept>
#include <string>

namespace multiscale
{

/// Joins its arguments as a stream would print them.
template <typename... Parts>
std::string Text(const Parts&... parts)
{
  std::ostringstream text;
  (text << ... << parts);
  return text.str();
}

/// Input or settings that cannot be used. The message is for users: it names cause and cure.
class Error : public std::runtime_error
{
public:
  template <typename... Parts>
  explicit Error(const std::string& start, const Parts&... rest)
    : std::runtime_error(Text(start, rest...))
  {
  }
};

} // namespace multiscale
