// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Simulate/Simulate.h"

#include "Solver/Simulate/Streams.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace multiscale
{
namespace
{

constexpr double LargestInjection = 5;
constexpr double RareShare = 0.02;
constexpr double SlugMass = 1000;

// Instruments also err where there is no tracer, as they do at this concentration.
constexpr double SlugNoiseFloor = 1e-3 * SlugMass;

struct Slug
{
  int Site;
  Index Step;
};

// Early in the record, at wells in channels that lie far upstream and spread across the flow.
std::vector<Slug> DrawSlugs(
  const Aquifer& aquifer, const SimulationOptions& options, RandomEngine& random)
{
  std::vector<int> sites(options.Sites);
  std::iota(sites.begin(), sites.end(), 0);
  std::stable_partition(sites.begin(), sites.end(),
    [&](int site) { return aquifer.Channels()(aquifer.Sites()[site].X, aquifer.Sites()[site].Y); });
  sites.resize(std::max(options.Releases, options.Sites / 4));
  std::stable_sort(sites.begin(), sites.end(),
    [&](int a, int b) { return aquifer.Sites()[a].Y < aquifer.Sites()[b].Y; });

  std::uniform_int_distribution<Index> step(options.Steps / 25, options.Steps / 4);
  std::vector<Slug> slugs(options.Releases);
  for (int release = 0; release < options.Releases; ++release)
  {
    slugs[release] = { sites[sites.size() * (2 * release + 1) / (2 * slugs.size())], step(random) };
  }
  std::stable_sort(
    slugs.begin(), slugs.end(), [](const Slug& a, const Slug& b) { return a.Step < b.Step; });
  return slugs;
}

Aquifer::Injector SlugInjector(const std::vector<Slug>& slugs, int duration)
{
  return [&slugs, duration](Index step, Eigen::Ref<Eigen::RowVectorXd> amounts)
  {
    for (const Slug& slug : slugs)
    {
      amounts[slug.Site] +=
        step >= slug.Step && step < slug.Step + duration ? SlugMass / duration : 0;
    }
  };
}

// The logarithm of each rate wanders, and forgets its past within about ten steps.
Aquifer::Injector LeakInjector(const std::vector<Slug>& leaks, RandomEngine& random)
{
  constexpr double usualRate = 50, memory = 0.9, deviation = 0.8;
  return [&leaks, &random, levels = std::vector<double>(leaks.size())](
           Index, Eigen::Ref<Eigen::RowVectorXd> amounts) mutable
  {
    std::normal_distribution<double> normal(0, deviation * std::sqrt(1 - memory * memory));
    for (std::size_t leak = 0; leak < leaks.size(); ++leak)
    {
      levels[leak] = memory * levels[leak] + normal(random);
      amounts[leaks[leak].Site] += usualRate * std::exp(levels[leak]);
    }
  };
}

// Injects in the given share of the steps, and on average as much whatever that is.
Aquifer::Injector RandomInjector(double share, Index injectors, RandomEngine& random)
{
  return [share, injectors, &random](Index, Eigen::Ref<Eigen::RowVectorXd> amounts)
  {
    std::uniform_real_distribution<double> uniform(0, 1 / share);
    const Index sites = amounts.size(), count = injectors > 0 ? injectors : sites;
    for (Index at = 0; at < count; ++at)
    {
      const double draw = uniform(random);
      amounts[at * sites / count] = draw < 1 ? draw * LargestInjection / share : 0;
    }
  };
}

void AddNoise(const SimulationOptions& options, RowMatrix& values)
{
  // The first half holds the rise from a clean start, which is no part of the signal's spread.
  const auto settled = values.bottomRows(values.rows() - values.rows() / 2);
  Eigen::RowVectorXd mean = Eigen::RowVectorXd::Zero(values.cols());
  Eigen::RowVectorXd square = mean;
  for (const auto row : settled.rowwise())
  {
    mean += row / settled.rows();
    square += row.cwiseAbs2() / settled.rows();
  }
  const Eigen::RowVectorXd spread = (square - mean.cwiseAbs2()).cwiseMax(0).cwiseSqrt();

  RandomEngine random = RandomStream(options.Seed, streams::Noise);
  std::normal_distribution<double> normal;
  for (auto row : values.rowwise())
  {
    for (Index site = 0; site < row.size(); ++site)
    {
      const double scale =
        options.HasFewSources() ? std::hypot(row[site], SlugNoiseFloor) : spread[site];
      row[site] += options.Noise * scale * normal(random);
    }
  }
}

std::vector<std::string> SiteNames(int count)
{
  const std::size_t digits = std::max<std::size_t>(3, std::to_string(count - 1).size());
  std::vector<std::string> names(count);
  for (int site = 0; site < count; ++site)
  {
    const std::string number = std::to_string(site);
    names[site] = "W" + std::string(digits - number.size(), '0') + number;
  }
  return names;
}

} // namespace

Simulation Simulate(const SimulationOptions& options, Monitor* monitor)
{
  Simulation simulation{ Aquifer(options), {}, {}, {} };
  const Aquifer& aquifer = simulation.Aquifer;
  Record& record = simulation.Record;
  record.Times = Vector::LinSpaced(options.Steps, 0, options.Steps - 1);
  record.TimeUnit = "seconds";
  record.Positions = aquifer.SitePositions();
  record.Names = SiteNames(options.Sites);

  RandomEngine injections = RandomStream(options.Seed, streams::Injections);
  const std::vector<Slug> sources =
    options.HasFewSources() ? DrawSlugs(aquifer, options, injections) : std::vector<Slug>();
  for (const Slug& source : sources)
  {
    simulation.Sources.push_back(source.Site);
    if (options.Injections == InjectionKind::Slugs)
    {
      // What enters in a step has entered since the sample before.
      const double duration = options.ReleaseDuration > 1 ? options.ReleaseDuration : 0;
      simulation.Injections.push_back({ record.Names[source.Site],
        record.Times[source.Step] - (duration > 0 ? 1 : 0), SlugMass, duration });
    }
  }
  const Aquifer::Injector inject = options.Injections == InjectionKind::Slugs
    ? SlugInjector(sources, options.ReleaseDuration)
    : options.Injections == InjectionKind::Leaks
    ? LeakInjector(sources, injections)
    : RandomInjector(
        options.Injections == InjectionKind::Rare ? RareShare : 1, options.Injectors, injections);

  RandomEngine pressures = RandomStream(options.Seed, streams::Pressures);
  auto values =
    std::make_shared<RowMatrix>(aquifer.Run(options.Steps, inject, &pressures, monitor));
  AddNoise(options, *values);
  if (!options.SampleSources)
  {
    (*values)(Eigen::all, simulation.Sources).setConstant(Missing);
  }
  record.Values = std::move(values);
  return simulation;
}

} // namespace multiscale
