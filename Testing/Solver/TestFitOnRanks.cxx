// SPDX-License-Identifier: BSD-3-Clause
#include "Testing/Solver/Cluster.h"
#include "Testing/Solver/Situations.h"

#include <gmock/gmock.h>

namespace multiscale::worlds
{
namespace
{

using testing::Each;

Record PartOf(Record record, const std::vector<Index>& counts, int rank)
{
  record.Held = Holdings(counts, rank);
  record.Values =
    std::make_shared<RowMatrix>(record.Values->middleCols(record.Held.First(), counts[rank]));
  return record;
}

/// With the input on the first rank, in uneven parts, and on all ranks. Returns the serial result.
Result ExpectTheSameOnRanks(const Record& record, const Options& options)
{
  Result serial = Fit(record, options);
  const Index sites = record.Positions.cols();
  for (const std::vector<Index>& counts :
    { std::vector<Index>{ sites, 0 }, { 0, 17, 2, sites - 19 }, { sites, sites, sites } })
  {
    const auto work = [&](int rank)
    {
      const Record own = counts.back() == sites ? record : PartOf(record, counts, rank);
      EXPECT_EQ(Digest(Fit(own, options)), Digest(serial)) << counts.size() << " ranks";
    };
    EXPECT_THAT(Cluster().Run(counts.size(), work), Each("done"));
  }
  return serial;
}

} // namespace

TEST(FitOnRanks, WithSlowDrivers)
{
  Options options = Few();
  options.Transport.SlowDrivers = 2;
  EXPECT_GT(Drawn(ExpectTheSameOnRanks(Aquifer(), options)).size(), 20U);
}

TEST(FitOnRanks, WithFaultsAndAForcingSite)
{
  Options options = Few();
  options.Transport.ForcingSeries = { "S0" };
  const Result result = ExpectTheSameOnRanks(FaultyChain(), options);
  EXPECT_EQ(Entry(result, "Left out: S3"), "It is stuck at one value.");
  EXPECT_EQ(Entry(result, "Left out: S37"), "It repeats the series of S1.");
  EXPECT_EQ(Entry(result, "Spikes removed: S16"), "1");
}

TEST(FitOnRanks, WithASuddenDriverGapsAndAJump)
{
  constexpr Index Steps = 1500, Sites = 20;
  Matrix values = Chain({ Sites - 1, PureDelay(0.7, 3) }, Steps, 1);
  values.colwise() += 0.5 * Drain(Noise(Steps, 1, 2), 0.3);
  values.col(15) = (Noise(Steps, 1, 3).array() > 0.5).select(Missing, values.col(15));
  values.col(16).tail(500).array() += 30;
  const Result result = ExpectTheSameOnRanks(RecordOf(values, Line(Sites)), Few());
  EXPECT_EQ(Entry(result, "CommonDrivers"), "1");
  EXPECT_EQ(Entry(result, "Sensor faults: S16"), "It jumps to another level at time 1000.");
  EXPECT_EQ(Drawn(result), ChainEdges(Sites));
}

TEST(FitOnRanks, OfAStabilisedRiver)
{
  Options options = Few();
  options.Network = NetworkKind::River;
  options.Transport.TracerTest = Choice::No;
  const Result result = ExpectTheSameOnRanks(RainyRiver(), options);
  EXPECT_EQ(Entry(result, "Variance stabilised"), "Yes");
  EXPECT_EQ(Entry(result, "SameStepTravel"), "Yes");
  EXPECT_NE(Entry(result, "CommonDrivers"), "0");
}

TEST(FitOnRanks, OfATracerTest)
{
  EXPECT_EQ(Entry(ExpectTheSameOnRanks(SlugTest(), Few()), "TracerTest"), "Yes");
}

TEST(FitOnRanks, WithErrorsAndByAPapersMethod)
{
  Options options = Few();
  options.LocalLags = 5;
  options.ComputeErrors = true;
  options.Paper.Folds = 2;
  options.Paper.CandidateSources = 4;
  for (const FitMethod method : { FitMethod::Transport, FitMethod::FlatVar })
  {
    options.Method = method;
    EXPECT_NE(Entry(ExpectTheSameOnRanks(FaultyChain(), options), "TestError"), "");
  }
}

TEST(FitOnRanks, EachGetsFewSeriesOfTheOthersYetFindsAConduitBetweenThem)
{
  constexpr Index Share = 448;
  Matrix values = Noise(4000, 3 * Share, 1);
  values.col(1300) += Through(PureDelay(3, 4), values.col(5));
  values.col(Share) += Through(PureDelay(0.8, 2), values.col(Share - 1));
  const Record record = RecordOf(values, Line(3 * Share));
  Options options = Few();
  options.LocalLags = 7;
  const Result serial = Fit(record, options);
  EXPECT_THAT(Drawn(serial), testing::IsSupersetOf(EdgeSet{ { 5, 1300 }, { Share - 1, Share } }));

  Cluster cluster;
  const auto work = [&](int rank) {
    EXPECT_EQ(Digest(Fit(PartOf(record, { Share, Share, Share }, rank), options)), Digest(serial));
  };
  EXPECT_THAT(cluster.Run(3, work), Each("done"));
  // The diagnosis takes 64 sites from all over the map.
  for (int rank = 0; rank < 3; ++rank)
  {
    EXPECT_LT(cluster.Received.at(rank).size(), Share / 3);
  }
}

TEST(FitOnRanks, AllSayIfOneWasCutShort)
{
  // Only the second site has sources, and so needs enough rounds to notice the time limit.
  Matrix values = Noise(2000, 8, 1);
  for (const int source : { 0, 2, 3, 4, 5, 6 })
  {
    values.col(1) += Through(PureDelay(1, 2), values.col(source));
  }
  Options options;
  options.Method = FitMethod::FlatVar;
  options.LocalLags = 3;
  options.Paper.LocalPenalty = 0.2;
  options.TimeLimit = 1e-9;
  const auto work = [&](int) {
    EXPECT_EQ(Fit(RecordOf(values, Line(8)), options).Summary.Outcome, Termination::FinishedEarly);
  };
  EXPECT_THAT(Cluster().Run(2, work), Each("done"));
}

TEST(FitOnRanks, AnAbortAtAnyPointEndsAllAndTheFittersRunAgain)
{
  const Record record = FaultyChain();
  const std::size_t expected = Digest(Fit(record, Few()));
  for (const double limit : { 0.0, 0.05, 0.4, 0.8, 0.95 })
  {
    std::array<Fitter, 2> fitters{ Fitter(PartOf(record, { 25, 15 }, 0)),
      Fitter(PartOf(record, { 25, 15 }, 1)) };
    const auto aborted = [&](int rank)
    {
      const auto callback = [&](const Progress& progress)
      { return rank == 1 && progress.Fraction >= limit ? Verdict::Abort : Verdict::Continue; };
      if (fitters.at(rank).Fit(Few(), callback).Summary.Outcome == Termination::Aborted)
      {
        throw Aborted();
      }
    };
    EXPECT_THAT(Cluster().Run(2, aborted), Each(Aborted().what())) << limit;
    const auto again = [&](int rank) { EXPECT_EQ(Digest(fitters.at(rank).Fit(Few())), expected); };
    EXPECT_THAT(Cluster().Run(2, again), Each("done")) << limit;
  }
}

} // namespace multiscale::worlds
