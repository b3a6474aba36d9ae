// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Model/Model.h"
#include "Solver/Parallel/Ranks.h"

#include <string_view>

namespace multiscale
{

/// The format that EncodeModel writes, and the newest that DecodeModel reads.
constexpr int ModelFormat = 2;

/// The same bytes on every machine. Documentation/ModelFormat.md gives their layout.
Bytes EncodeModel(const Model& model);

/// Throws Error unless `bytes` hold a whole and valid model of a known format.
Model DecodeModel(std::string_view bytes);

} // namespace multiscale
