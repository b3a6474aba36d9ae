// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Answers/Requirements.h"

#include "Solver/Core/Error.h"

namespace multiscale
{

const SourceModel& RequireSources(const Model& model, const char* job)
{
  if (!model.Sources)
  {
    throw Error("This graph cannot ", job, ": it was fitted as a regression among sites, which ",
      "knows no sources. If the tracer enters at a few places only, fit again with Method set to ",
      "Transport and TracerTest set to Yes.");
  }
  if (model.Sources->Sources.empty())
  {
    throw Error("This graph cannot ", job, ": the fit found no source in the record. If you know ",
      "of one, fit again with an InjectionLog or with SourceSites.");
  }
  return *model.Sources;
}

const SourceModel& RequireField(const Model& model, const char* job)
{
  const SourceModel& sources = RequireSources(model, job);
  if (sources.Field.IsEmpty())
  {
    throw Error("This graph cannot ", job, ": it has no flow field, since too few sites see the ",
      "tracer, they lie along a channel, or no smooth flow explains them. Use the edges and ",
      "releases at sites, or fit a record with more wells across the plume.");
  }
  return sources;
}

} // namespace multiscale
