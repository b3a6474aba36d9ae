// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Prepare/Arrange.h"
#include "Solver/Transport/RegressionFitter.h"
#include "Testing/Solver/Situations.h"

#include <gmock/gmock.h>

namespace multiscale::worlds
{
namespace
{

using testing::Contains;
using testing::Not;

/// Changes one setting after another, and holds each fit against a fresh one.
class Refits
{
public:
  Refits(const Record& record, Options options)
    : Settings(std::move(options))
    , Input(record)
    , Kept(record)
  {
    this->Run();
  }

  /// The change must matter. Returns the stages that the fit went through.
  template <typename Field, typename Value>
  std::set<std::string> Set(Field& field, const Value& value)
  {
    field = value;
    const std::size_t before = this->Last;
    std::set<std::string> stages = this->Run();
    EXPECT_NE(this->Last, before) << "change " << this->Changes;
    EXPECT_EQ(this->Last, Digest(Fit(this->Input, this->Settings))) << "change " << this->Changes;
    ++this->Changes;
    return stages;
  }

  Options Settings;

private:
  std::set<std::string> Run()
  {
    std::set<std::string> stages;
    this->Last = Digest(this->Kept.Fit(this->Settings,
      [&](const Progress& progress)
      {
        stages.insert(progress.Stage);
        return Verdict::Continue;
      }));
    return stages;
  }

  Record Input;
  Fitter Kept;
  std::size_t Last = 0;
  int Changes = 0;
};

} // namespace

TEST(Fitter, RepeatsOnlyTheStagesOfTransportThatASettingReaches)
{
  Refits fits(Aquifer(), Few());
  Options& options = fits.Settings;
  EXPECT_THAT(fits.Set(options.NumberOfComponents, 3),
    testing::ElementsAre("Done", "Fitting the components", "Preparing the series"));
  EXPECT_THAT(fits.Set(options.GlobalLags, 9), Not(Contains("Bootstrapping")));
  EXPECT_THAT(fits.Set(options.Seed, 4),
    testing::AllOf(Contains("Bootstrapping"), Not(Contains("Fitting the sites"))));
  EXPECT_THAT(fits.Set(options.Replicates, 9), Not(Contains("Fitting the sites")));
  EXPECT_THAT(fits.Set(options.Transport.EdgePrice, 40), Contains("Fitting the sites"));
  options.Paper.Folds = 2;
  EXPECT_THAT(fits.Set(options.ComputeErrors, true), Contains("Measuring the errors"));
  EXPECT_THAT(fits.Set(options.NumberOfComponents, 4), Not(Contains("Measuring the errors")));
  fits.Set(options.Paper.Folds, 3);
}

TEST(Fitter, NoticesEverySettingOfTransport)
{
  const Record record = FaultyChain();
  Refits fits(record, Few());
  Options& options = fits.Settings;
  TransportOptions& transport = options.Transport;
  fits.Set(transport.SlowDrivers, 2);
  fits.Set(transport.SlowDrivers, 1);
  fits.Set(options.LocalLags, 9);
  fits.Set(transport.Neighbours, 5);
  fits.Set(transport.ForbiddenEdges, std::vector<NamedEdge>{ { "S10", "S11" } });
  fits.Set(transport.RequiredEdges, std::vector<NamedEdge>{ { "S10", "S30" } });
  fits.Set(options.Network, NetworkKind::River);
  fits.Set(transport.ForcingSeries, std::vector<std::string>{ "S20" });
  fits.Set(transport.CommonDrivers, 1);
  fits.Set(transport.SameStepTravel, Choice::Yes);
  fits.Set(transport.Differencing, Choice::Yes);
  fits.Set(transport.Head, Vector(record.Positions.row(0).array().sin()));
  fits.Set(options.Preparation.RemoveSpikes, false);
  fits.Set(options.Preparation.Period, 24);
  fits.Set(options.Preparation.WindowBegin, 100);
  fits.Set(options.Preparation.WindowEnd, 700);
  fits.Set(options.Preparation.TimeStep, 2);
  fits.Set(options.Preparation.LogTransform, true);
  fits.Set(transport.TracerTest, Choice::Yes);
}

TEST(Fitter, KeepsTheHierarchyOfThePaperWhileTheLocalSettingsChange)
{
  Options start;
  start.Method = FitMethod::FlatVar;
  start.NumberOfComponents = 3;
  start.LocalLags = start.GlobalLags = 3;
  start.Paper = { 3, 0.08, 0.003, 0.002, 0.012, 0.03, 10, 0.03, true, 1, 2, 5, 1e-5, 4, true };
  Refits fits(FaultyChain(), start);
  Options& options = fits.Settings;
  fits.Set(options.Paper.LocalPenalty, 0.05);
  fits.Set(options.Paper.LocalPenalty, -1);
  fits.Set(options.Paper.CandidateSources, 3);
  fits.Set(options.LocalLags, 4);
  EXPECT_THAT(fits.Set(options.Method, FitMethod::GroupLasso), Contains("Fitting the components"));
  EXPECT_THAT(fits.Set(options.Paper.LocalPenalty, 0.02), Not(Contains("Fitting the components")));
  EXPECT_THAT(fits.Set(options.Paper.CandidateSources, 6), Not(Contains("Fitting the components")));
  fits.Set(options.Replicates, 7);
  fits.Set(options.Transport.RequiredEdges, std::vector<NamedEdge>{ { "S5", "S0" } });
  fits.Set(options.Paper.StartFrom, StartKind::KMeans);
  fits.Set(options.Paper.GlobalPenalty, 0.01);
  fits.Set(options.Seed, 1);
  fits.Set(options.Method, FitMethod::ConvectionDiffusionPenalty);
  fits.Set(options.Method, FitMethod::FlatVar);
  fits.Set(options.Method, FitMethod::Transport);
}

TEST(Fitter, KeepsNothingOfAFitThatWasCutShort)
{
  const Record record = Aquifer();
  const std::size_t expected = Digest(Fit(record, Few()));
  for (const Verdict verdict : { Verdict::Finish, Verdict::Abort })
  {
    Fitter fitter(record);
    const auto callback = [&](const Progress& progress)
    { return progress.Fraction > 0.3 ? verdict : Verdict::Continue; };
    EXPECT_NE(fitter.Fit(Few(), callback).Summary.Outcome, Termination::Converged);
    EXPECT_EQ(Digest(fitter.Fit(Few())), expected);
  }
}

TEST(PreparedStore, ALargeRecordIsPreparedAgainOnlyAroundTheSiteFitAndFitsTheSame)
{
  const Record record = FaultyChain();
  const auto run = [&](double largeBytes)
  {
    int preparations = 0;
    PreparedStore store(
      [&](Summary& notes)
      {
        ++preparations;
        return SpreadInSpace(Prepare(record, {}, notes));
      },
      largeBytes);
    const std::unique_ptr<MethodFitter> fitter = MakeRegressionFitter(record, store);
    Options options = Few();
    Monitor monitor;
    Result result;
    fitter->Fit(options, monitor, result);
    options.NumberOfComponents = 3;
    fitter->Fit(options, monitor, result);
    const int early = preparations;
    Bytes results = PackAll(result.Model.Local, result.Latent);
    options.Seed = 1;
    fitter->Fit(options, monitor, result);
    results += Pack(result.Model.Local);
    options.Transport.EdgePrice = 30;
    fitter->Fit(options, monitor, result);
    return std::pair(early, results + PackAll(result.Model.Local, result.Latent));
  };
  const auto small = run(1e9), large = run(0);
  EXPECT_EQ(small.first, 1);
  EXPECT_EQ(large.first, 2);
  EXPECT_TRUE(small.second == large.second);
}

} // namespace multiscale::worlds
