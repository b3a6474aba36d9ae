// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include <chrono>

namespace multiscale
{

template <typename Work>
double Seconds(Work&& work)
{
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

} // namespace multiscale
