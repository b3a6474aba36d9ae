// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Transport/Drivers/SlowDrivers.h"
#include "Solver/Transport/Drivers/SuddenDriver.h"
#include "Solver/Transport/Search/TargetNoise.h"

#include <optional>

namespace multiscale
{

/// Estimates the unmeasured drivers from what the links leave of the sites, and hands them to the
/// statistics as further series: first the sudden one, if there is one, then the slow ones.
class DriverTracker
{
public:
  /// It keeps references to all three.
  DriverTracker(const ConditionedRecord& record, SiteStatistics& statistics,
    const std::vector<TargetFit>& fits);

  /// See SlowDrivers. They are tracked from the next Update on.
  void FindSlow(const Series& spans, int count);
  int SlowCount() const { return this->Slow ? this->Slow->Count() : 0; }

  /// Follows the fits as they are now, whose kernels have so many `lags`.
  void Update(const Series& spans, int lags);

  /// The drivers' numbers among the series of the statistics.
  std::vector<int> Numbers;

private:
  SuddenDriver::Witness Witness(int site) const;
  Signal SlowInnovations(int site) const;

  const ConditionedRecord& Record;
  SiteStatistics& Statistics;
  const std::vector<TargetFit>& Fits;
  SuddenDriver Sudden;
  std::optional<SlowDrivers> Slow;
};

} // namespace multiscale
