// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Field/SourceModel.h"
#include "Solver/Transport/Sources/Curves/Observations.h"
#include "Solver/Transport/TransportOptions.h"

namespace multiscale
{

/// For each site of the record, whether the log or SourceSites gives its input. Throws Error for a
/// name that is neither a site nor a place, and for a release that cannot be.
std::vector<bool> SitesWithKnownInputs(const Record& record, const TransportOptions& options);

/// Those of SourceSites and of the log, with sites numbered as the curves. The values of a logged
/// one are its rate of release. Notes in `summary` what it cannot use.
std::vector<Source> KnownSources(const SampleReader& reader, const Observations& observed,
  const TransportOptions& options, Summary& summary);

/// The curve of a site as a source.
Source SourceAtSite(
  const Record& record, const Observations& observed, int site, Source::Kind kind);

} // namespace multiscale
