// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Core/Stretches.h"

namespace multiscale
{

/// Something in a series that the sensor did, and not the water.
struct Fault
{
  enum class Kind
  {
    Jump,       ///< The level changes at once and for good: a new datum, or a reset.
    Excursion,  ///< The values leave their level and come back, both at once.
    Flat,       ///< One value repeats: an outage, a run of zeros, or a stuck sensor.
    CoarserStep ///< Only some values are new, and the rest are interpolated or held.
  };

  Kind What = Kind::Jump;

  /// For a jump, the first step at the new level.
  Stretch Steps;

  /// How far the series moves as the fault begins or, for a coarser step, that step.
  double Size = 0;
};

template <typename Archive>
void Fields(Archive& archive, Fault& fault)
{
  archive(fault.What, fault.Steps, fault.Size);
}

using Faults = std::vector<Fault>;

/// Gaps of up to so many steps are bridged, which lets a daily gauge stand among hourly ones.
constexpr int LongestBridgedGap = 24;

} // namespace multiscale
