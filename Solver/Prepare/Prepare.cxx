// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Prepare/Prepare.h"

#include "Solver/Core/Parallel.h"
#include "Solver/Prepare/Positions.h"

#include <algorithm>
#include <cmath>

namespace multiscale
{
namespace
{

constexpr Index MinimumSteps = 12;
constexpr Index SitesPerTask = 8;

struct Moments
{
  Index Count = 0;
  double Mean = 0;
  double Scale = 0;
};

Moments Standardise(const Eigen::Ref<const Vector>& values, Eigen::Ref<Eigen::VectorXf> result)
{
  const auto present = values.array().isFinite();
  Moments moments;
  moments.Count = present.count();
  moments.Mean = present.select(values.array(), 0).sum() / moments.Count;
  const auto centred = values.array() - moments.Mean;
  moments.Scale = std::sqrt(present.select(centred, 0).square().sum() / moments.Count);
  result = present.select(centred / moments.Scale, Missing).cast<float>();
  return moments;
}

} // namespace

PreparedRecord Prepare(const Record& record, const PrepareOptions&, Summary& summary)
{
  const Index steps = record.Values ? record.Values->rows() : 0;
  const Index sites = record.Values ? record.Values->cols() : 0;
  if (steps < MinimumSteps)
  {
    throw Error("The record has ", steps, " time steps; at least ", MinimumSteps, " are needed.");
  }
  PreparedRecord prepared;
  prepared.StartTime = record.Times[0];
  prepared.TimeStep = (record.Times[steps - 1] - record.Times[0]) / (steps - 1);
  prepared.Values.resize(steps, sites);
  std::vector<Moments> moments(sites);
  ParallelFor((sites + SitesPerTask - 1) / SitesPerTask,
    [&](Index task)
    {
      const Index first = task * SitesPerTask;
      const Matrix block = record.Values->middleCols(first, std::min(SitesPerTask, sites - first));
      for (Index i = 0; i < block.cols(); ++i)
      {
        moments[first + i] = Standardise(block.col(i), prepared.Values.col(first + i));
      }
    });
  prepared.Mean.resize(sites);
  prepared.Scale.resize(sites);
  Index kept = 0;
  for (int site = 0; site < sites; ++site)
  {
    const Moments& found = moments[site];
    if (found.Count < MinimumSteps || !(found.Scale > 1e-12 * std::abs(found.Mean)))
    {
      const std::string name = record.Names.empty() ? Text(site) : record.Names[site];
      const char* reason = found.Count < MinimumSteps ? "it has too few values" : "it is stuck";
      summary.Note("Left out: " + name, reason);
      summary.Warnings.push_back(Text("Site ", name, " is left out: ", reason, "."));
      continue;
    }
    prepared.Values.col(kept) = prepared.Values.col(site);
    prepared.Mean[kept] = found.Mean;
    prepared.Scale[kept++] = found.Scale;
    prepared.Sites.push_back(site);
  }
  if (kept < 2)
  {
    throw Error("A graph needs at least 2 sites whose values vary; the record has ", kept, ".");
  }
  prepared.Values.conservativeResize(steps, kept);
  prepared.Mean.conservativeResize(kept);
  prepared.Scale.conservativeResize(kept);
  prepared.Positions =
    CartesianPositions(record.Positions(Eigen::all, prepared.Sites), record.Geographic);
  prepared.Forcing.resize(steps, record.Forcing.cols());
  for (Index i = 0; i < record.Forcing.cols(); ++i)
  {
    Standardise(record.Forcing.col(i), prepared.Forcing.col(i));
  }
  summary.Note("TimeStep", prepared.TimeStep);
  return prepared;
}

} // namespace multiscale
