// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Field/SourceModel.h"
#include "Solver/Respond/Respond.h"
#include "Solver/Simulate/Simulate.h"
#include "Solver/Statistics/Filtering.h"
#include "Solver/Storage/Storage.h"
#include "Testing/Solver/Transport/Worlds.h"

#include <gtest/gtest.h>

namespace multiscale
{
namespace
{

using namespace worlds;

constexpr Index Horizon = 150;

/// Channels of a mild contrast, so that plumes spread over an area.
Simulation Plumes(
  InjectionKind kind, int seed, int sources = 3, bool sampled = true, int steps = 400)
{
  SimulationOptions options;
  options.Injections = kind;
  options.Sites = 50;
  options.Steps = kind == InjectionKind::Slugs ? 200 : steps;
  options.Releases = sources;
  options.ReleaseDuration = 8;
  options.SampleSources = sampled;
  options.Contrast = 3;
  options.ChannelSpeed = 1.2;
  options.Diffusivity = 0.2;
  options.Fluctuation = 0.02;
  options.Noise = 0.03;
  options.Seed = seed;
  return Simulate(options);
}

struct Scores
{
  /// Of the other sites' curves, per unit of area under the source's own. Nothing at all scores 1.
  double SpillError = 0;
  double Coverage = 0;

  /// An edge is right if 2% of a release arrives. A pair is wanted at 15%, and found by a path.
  double F1 = 0;
};

double EdgeF1(const Result& result, const Matrix& gains)
{
  Matrix joined = Matrix::Identity(gains.rows(), gains.cols());
  double right = 0;
  for (const auto& [source, target] : Drawn(result))
  {
    right += joined(target, source) = gains(target, source) > 0.02;
  }
  for (int doubling = 0; doubling < 4; ++doubling)
  {
    joined = (joined * joined).cwiseMin(1);
  }
  const Eigen::ArrayXXd wanted =
    (gains.array() > 0.15).cast<double>() - Matrix::Identity(gains.rows(), gains.cols()).array();
  const double precision = right / Drawn(result).size(),
               recall = (wanted * joined.array()).sum() / wanted.sum();
  return right > 0 ? 2 * precision * recall / (precision + recall) : 0;
}

Scores Score(const Result& result, const Simulation& truth, const std::vector<int>& spills)
{
  Responder responder(result.Model);
  const Index count = truth.Record.Positions.cols();
  const Eigen::ArrayXd spread = (truth.Record.Values->array() -
    truth.Record.Values->row(0).array().replicate(truth.Record.Times.size(), 1))
                                  .abs()
                                  .colwise()
                                  .maxCoeff();
  Matrix gains = Matrix::Identity(count, count);
  double error = 0, size = 0, high = 0, covered = 0;
  for (int source = 0; source < count; ++source)
  {
    Matrix expected = truth.Aquifer.MeanFlowResponse(source, Horizon);
    expected /= expected.col(source).sum();
    for (Index site = 0; site < count; ++site)
    {
      // A well that saw no tracer can show no link.
      const bool seen = spread(site) > 0.5 && spread(source) > 0.5;
      gains(site, source) = site == source ? 1 : std::min(expected.col(site).sum(), seen ? 1 : 0.1);
    }
    if (std::count(spills.begin(), spills.end(), source) > 0)
    {
      ResponseOptions options;
      options.Source = source;
      options.Horizon = Horizon;
      Response got = responder.Respond(options);
      // As if the source's own curve were the true one.
      const Signal own = got.Curves.col(source).cast<float>(),
                   wanted = expected.col(source).cast<float>();
      for (Matrix* curves : { &got.Curves, &got.Lower, &got.Upper })
      {
        for (auto curve : curves->colwise())
        {
          curve =
            Filter(Unfilter(curve.cast<float>() / own(0), own / own(0)), wanted).cast<double>();
        }
      }
      expected.col(source).setZero();
      got.Curves.col(source).setZero();
      error += (got.Curves - expected).squaredNorm();
      size += expected.squaredNorm();
      const auto counts = expected.array() > 0.1 * expected.maxCoeff();
      high += counts.count();
      covered +=
        (counts && got.Lower.array() <= expected.array() && expected.array() <= got.Upper.array())
          .count();
    }
  }
  return { std::sqrt(error / size), covered / high, EdgeF1(result, gains) };
}

Scores MeanOverSeeds(const std::function<Scores(int)>& score)
{
  constexpr int seeds = 3;
  Scores mean;
  for (int seed = 0; seed < seeds; ++seed)
  {
    const Scores one = score(seed);
    mean = { mean.SpillError + one.SpillError / seeds, mean.Coverage + one.Coverage / seeds,
      mean.F1 + one.F1 / seeds };
  }
  return mean;
}

} // namespace

TEST(Plumes, FromSampledLeaks)
{
  const Scores scores = MeanOverSeeds(
    [](int seed)
    {
      const Simulation truth = Plumes(InjectionKind::Leaks, seed);
      const Result result = Fit(truth.Record);
      EXPECT_EQ(Entry(result, "Flow field"), "Yes");
      return Score(result, truth, truth.Sources);
    });
  EXPECT_LT(scores.SpillError, 0.3);
  EXPECT_GT(scores.Coverage, 0.7);
  EXPECT_GT(scores.F1, 0.8);
}

TEST(Plumes, FromTimedReleasesInTheLog)
{
  const Scores scores = MeanOverSeeds(
    [](int seed)
    {
      const Simulation truth = Plumes(InjectionKind::Slugs, seed);
      Options options;
      options.Transport.Injections = truth.Injections;
      return Score(Fit(truth.Record, options), truth, truth.Sources);
    });
  EXPECT_LT(scores.SpillError, 0.35);
  EXPECT_GT(scores.Coverage, 0.7);
  EXPECT_GT(scores.F1, 0.8);
}

TEST(Plumes, FromUnsampledLeaks)
{
  const Scores scores = MeanOverSeeds(
    [](int seed)
    {
      const Simulation truth = Plumes(InjectionKind::Leaks, seed, 3, false);
      const Result result = Fit(truth.Record);
      std::vector<int> spills;
      for (const auto& [source, target] : Drawn(result))
      {
        spills.push_back(source);
      }
      for (const Source& source : result.Model.Sources->Sources)
      {
        EXPECT_EQ(source.Known, Source::Kind::Inferred) << source.Name;
      }
      return Score(result, truth, spills);
    });
  EXPECT_LT(scores.SpillError, 0.7);
  EXPECT_GT(scores.Coverage, 0.7);
  EXPECT_GT(scores.F1, 0.8);
}

class BetweenTheKinds : public testing::TestWithParam<int>
{
};

TEST_P(BetweenTheKinds, TheChoiceIsAsGoodAsEitherMethod)
{
  const Simulation truth = Plumes(InjectionKind::Leaks, 5, GetParam(), true, 3000);
  const auto score = [&](Choice choice)
  {
    Options options;
    options.Replicates = 2;
    options.Transport.TracerTest = choice;
    return Score(Fit(truth.Record, options), truth, truth.Sources);
  };
  const Scores chosen = score(Choice::Automatic);
  for (const Scores& forced : { score(Choice::Yes), score(Choice::No) })
  {
    EXPECT_LE(chosen.SpillError, forced.SpillError + 0.05);
    EXPECT_GE(chosen.F1, forced.F1 - 0.05);
  }
}

INSTANTIATE_TEST_SUITE_P(Sources, BetweenTheKinds, testing::Values(3, 12, 25, 37, 50));

TEST(Plumes, DependOnNoUnitOriginOrNumberOfThreads)
{
  const Record record = Plumes(InjectionKind::Leaks, 1).Record;
  Options options;
  options.Threads = 1;
  const Result result = Fit(record, options);
  options.Threads = 3;
  EXPECT_EQ(EncodeModel(Fit(record, options).Model), EncodeModel(result.Model));

  Record other = record;
  other.Positions = (1024 * record.Positions).colwise() + Eigen::Vector3d(5e5, 4e6, 0);
  other.Values = std::make_shared<RowMatrix>(record.Values->array() / 4096 + 20);
  other.Times = 8 * record.Times.array() + 100;
  const Result scaled = Fit(other);
  EXPECT_EQ(Drawn(scaled), Drawn(result));
  EXPECT_LT((scaled.Model.Velocity / 1024 - result.Model.Velocity).norm(),
    0.01 * result.Model.Velocity.norm());
}

TEST(Plumes, ASavedModelGivesTheSameResponsesBothWays)
{
  const Model model = Fit(Plumes(InjectionKind::Leaks, 2).Record).Model;
  const auto [source, target] =
    std::pair(model.Local.Edges.back().Source, model.Local.Edges.back().Target);
  ResponseOptions options;
  options.Source = source;
  options.Horizon = Horizon;
  const Response fresh = Responder(model).Respond(options);
  Responder saved(DecodeModel(EncodeModel(model)));
  EXPECT_EQ(saved.Respond(options).Upper, fresh.Upper);
  options.Source = target;
  options.Direction = FlowDirection::Upstream;
  EXPECT_TRUE(saved.Respond(options).Curves.col(source).isApprox(fresh.Curves.col(target), 1e-4));
  EXPECT_GT(fresh.Curves.col(target).sum(), 0.03);

  SourceModel damaged = *model.Sources;
  damaged.Arrivals[target].at(0).Source = 99;
  EXPECT_THROW(Validate(damaged, model.Names.size()), Error);
}

} // namespace multiscale
