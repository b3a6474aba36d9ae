// SPDX-License-Identifier: BSD-3-Clause
#pragma once

/// The simulator's tasks for RandomStream. With a stream for each, a longer or noisier record is
/// still one of the same aquifer and the same injections.
namespace multiscale::streams
{

constexpr int Geology = 0;
constexpr int Injections = 1;
constexpr int Pressures = 2;
constexpr int Noise = 3;
constexpr int FirstHistory = 4;

} // namespace multiscale::streams
