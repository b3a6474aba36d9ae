// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Core/Types.h"

#include <vector>

namespace multiscale
{

/// The rows from Begin up to, but without, End.
struct Stretch
{
  int Begin = 0;
  int End = 0;

  int Size() const { return this->End - this->Begin; }
};

template <typename Archive>
void Fields(Archive& archive, Stretch& stretch)
{
  archive(stretch.Begin, stretch.End);
}

/// In order, and apart from each other.
using Stretches = std::vector<Stretch>;

/// The rows in `part` at which a series has a value.
Stretches PresentRows(const Eigen::Ref<const Eigen::VectorXf>& series, Stretch part);

/// The rows in any of the `sets`, joined across gaps of up to `bridge` rows.
Stretches Union(const std::vector<Stretches>& sets, int rows, int bridge);

Index CountRows(const Stretches& stretches);

/// The part of `stretches` that lies in `range`.
Stretches Within(const Stretches& stretches, Stretch range);

/// Block `fold` of `folds` equal ones.
Stretch FoldRows(Index rows, Index fold, Index folds);

/// The rows of `whole` that are not in `part`, which must lie inside it.
Stretches Without(const Stretches& whole, const Stretches& part);

/// Sets all other rows to zero.
void KeepRows(Eigen::Ref<Series> values, const Stretches& stretches);

} // namespace multiscale
