// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Paper/Settings.h"

#include "Solver/Hierarchy/Coverage.h"
#include "Solver/Prepare/Limits.h"

#include <algorithm>
#include <cmath>

namespace multiscale
{
namespace
{

constexpr int MostLags = 500;
constexpr int MostComponents = 100;

/// K times P: the unknowns of one component's kernels.
constexpr int MostGlobalUnknowns = 10'000;

/// The time and memory for all pairs of sites, or of a component's sites, grow with their square.
constexpr Index MostSitesInAllPairs = 3000;
constexpr int MostCandidateSources = 1000;

struct NamedValue
{
  const char* Name;
  double Value;
};

std::vector<NamedValue> Penalties(const Options& options)
{
  const PaperOptions& paper = options.Paper;
  std::vector<NamedValue> values;
  if (options.Method != FitMethod::FlatVar)
  {
    values = { { "LatentWeight", paper.LatentWeight }, { "GlobalPenalty", paper.GlobalPenalty },
      { "OwnLagPenalty", paper.OwnLagPenalty }, { "MembershipPenalty", paper.MembershipPenalty } };
  }
  values.push_back({ "LocalPenalty", paper.LocalPenalty });
  if (options.Method == FitMethod::ConvectionDiffusionPenalty)
  {
    values.insert(values.end(),
      { { "MinimumSharpness", paper.MinimumSharpness }, { "FlowSpeed", paper.FlowSpeed },
        { "KernelRidge", paper.KernelRidge } });
  }
  return values;
}

void RequireRange(const char* name, double value, double least, double most)
{
  if (!(value >= least && value <= most))
  {
    throw Error(
      name, " is ", value, ", but this method needs it between ", least, " and ", most, ".");
  }
}

} // namespace

void CheckSettings(const Options& options)
{
  const PaperOptions& paper = options.Paper;
  for (const auto& [name, value] : Penalties(options))
  {
    const bool isSpeed = name == std::string("FlowSpeed");
    const double least = isSpeed ? 1e-30 : (name == std::string("LatentWeight") ? 1e-6 : 0);
    const double most = isSpeed ? 1e30 : 1e6;
    if (!(value < 0 || (value >= least && value <= most)))
    {
      throw Error(name, " is ", value, ", but must lie between ", least, " and ", most,
        ", or be negative to have it chosen.");
    }
  }
  RequireRange("LocalLags", options.LocalLags, 0, MostLags);
  RequireRange("Folds", paper.Folds, 2, 100);
  RequireRange("CandidateSources", paper.CandidateSources, 0, MostCandidateSources);
  if (options.Method != FitMethod::FlatVar)
  {
    RequireRange("GlobalLags", options.GlobalLags, 0, MostLags);
    RequireRange("NumberOfComponents", options.NumberOfComponents, 0, MostComponents);

    RequireRange("Starts", paper.Starts, 1, 100);
    RequireRange("MaximumIterations", paper.MaximumIterations, 1, 100'000);
    RequireRange("Tolerance", paper.Tolerance, 0, 1);
  }
}

void ChooseSizes(const Series& values, const Travel& travel, Options& options, Summary& summary)
{
  const Index sites = values.cols(), steps = values.rows();
  int &count = options.NumberOfComponents, &global = options.GlobalLags, &local = options.LocalLags;
  local = local > 0 ? local : travel.Lags;
  if (options.Method == FitMethod::FlatVar)
  {
    count = global = 0;
  }
  else
  {
    // The paper's proportions: 20 components for 275 sites, and P twice Q.
    global = global > 0 ? global : 2 * travel.Lags;
    count = count > 0 ? count
                      : std::clamp<Index>(std::lround(1.2 * std::sqrt(sites)), 1,
                          std::clamp<Index>(sites / 3, 1, 50));
  }

  if (sites > MostSitesInAllPairs && options.Paper.CandidateSources == 0)
  {
    throw Error("This method can weigh all pairs of at most ", MostSitesInAllPairs,
      " sites, and there are ", sites,
      ". Set CandidateSources to a few dozen, or use the Transport method.");
  }
  if (count * global > MostGlobalUnknowns)
  {
    throw Error("NumberOfComponents times GlobalLags is ", count * global,
      ", but this method holds at most ", MostGlobalUnknowns, ". Lower either.");
  }

  const int lags = std::max(global, local), needed = 2 * lags + 10;
  const Index usable = CountRows(Coverage(values, local).Observed);
  if (usable + local < needed)
  {
    throw Error("Lags up to ", lags, " need at least ", needed,
      " steps without long gaps, but the record has ", std::min(steps, usable + local),
      ". Lower LocalLags and GlobalLags, or give a longer record.");
  }
  if (usable < 10 * lags)
  {
    summary.Warnings.push_back(Text("Only ", usable, " steps bear on ", lags,
      " lags, so the kernels are poorly determined and rest on the penalties."));
  }
  options.Paper.Folds = std::clamp<Index>(steps / (2 * lags), 2, options.Paper.Folds);

  const double folds = options.Paper.Folds;
  RequireMemory(
    sizeof(float) * static_cast<double>(steps) * (7.0 * sites + (3 * folds + 40) * count) +
      (count > 0 ? 2 * folds : 1) * sizeof(double) * sites * local * local,
    "This method");
}

void NoteSettings(const Options& options, Summary& summary)
{
  if (options.Method != FitMethod::FlatVar)
  {
    summary.Note("NumberOfComponents", options.NumberOfComponents);
    summary.Note("GlobalLags", options.GlobalLags);
  }
  summary.Note("LocalLags", options.LocalLags);
  summary.Note("Replicates", options.Replicates);
  summary.Note("Folds", options.Paper.Folds);
  for (const auto& [name, value] : Penalties(options))
  {
    summary.Note(name, value);
  }
}

} // namespace multiscale
