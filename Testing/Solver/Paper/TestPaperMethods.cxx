// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Evaluate/Growth.h"
#include "Solver/Fit.h"
#include "Solver/Report/Report.h"
#include "Solver/Simulate/Simulate.h"
#include "Testing/Solver/Hierarchy/Equation1.h"

#include <gmock/gmock.h>

#include <set>

namespace multiscale
{
namespace
{

using testing::HasSubstr;
using Pairs = std::set<std::pair<int, int>>;

Record RecordOf(const Series& values, const Points& positions)
{
  Record record;
  record.Values = std::make_shared<RowMatrix>(values.cast<double>());
  record.Times = Vector::LinSpaced(values.rows(), 0, values.rows() - 1);
  record.Positions = positions;
  for (Index site = 0; site < values.cols(); ++site)
  {
    record.Names.push_back(Text(site));
  }
  return record;
}

/// Site 0 drives 1 at lag 1, and 1 drives 2 at lag 2. Site 3 is alone.
Series Chain(int steps, int seed = 1)
{
  Model model;
  model.Local.Nodes.resize(4, { Vector::Constant(1, 0.3), {}, 1, {} });
  AddEdge(model.Local, 0, 1, 0.7 * Vector::Unit(2, 1));
  AddEdge(model.Local, 1, 2, 0.7 * Vector::Unit(3, 2));
  return Draw(model, steps, seed);
}

Record InARow(const Series& values)
{
  Points positions = Points::Zero(3, values.cols());
  positions.row(0).setLinSpaced(0, values.cols() - 1);
  return RecordOf(values, positions);
}

Pairs DrawnEdges(const Network& network)
{
  Pairs pairs;
  for (const Edge& edge : network.Edges)
  {
    if (edge.Drawn)
    {
      pairs.emplace(edge.Source, edge.Target);
    }
  }
  return pairs;
}

double Noted(const Result& result, const std::string& name)
{
  for (const auto& [key, value] : result.Summary.Entries)
  {
    if (key == name)
    {
      return std::stod(value);
    }
  }
  return -1;
}

Options With(FitMethod method)
{
  Options options;
  options.Method = method;
  return options;
}

std::string Label(const testing::TestParamInfo<FitMethod>& parameter)
{
  const std::vector<std::string> labels{ "ConvectionDiffusion", "GroupLasso", "FlatVar" };
  return labels.at(parameter.index);
}

class EveryMethod : public testing::TestWithParam<FitMethod>
{
};

class Hierarchical : public testing::TestWithParam<FitMethod>
{
};

} // namespace

INSTANTIATE_TEST_SUITE_P(PaperMethods, EveryMethod,
  testing::Values(FitMethod::ConvectionDiffusionPenalty, FitMethod::GroupLasso, FitMethod::FlatVar),
  Label);
INSTANTIATE_TEST_SUITE_P(PaperMethods, Hierarchical,
  testing::Values(FitMethod::ConvectionDiffusionPenalty, FitMethod::GroupLasso), Label);

TEST_P(Hierarchical, DataFromEquation1GiveBackZAndTheSupportsOfAAndB)
{
  const Model truth = ComponentChain(3, 8);
  Options options = With(GetParam());
  options.NumberOfComponents = 3;
  options.GlobalLags = 10;
  options.LocalLags = 3;
  const Result result = Fit(RecordOf(Draw(truth, 3000, 1), truth.Positions), options);
  ASSERT_EQ(result.Summary.Outcome, Termination::Converged) << result.Summary.Reason;
  const Model& model = result.Model;
  const std::vector<int> labels{ model.Component[0], model.Component[8], model.Component[16] };
  const Matrix shares = (model.Scale.asDiagonal() * model.Membership)(Eigen::all, labels);
  EXPECT_LT((shares * 24 / shares.sum() - truth.Membership).lpNorm<Eigen::Infinity>(), 0.2)
    << shares;
  EXPECT_EQ(
    DrawnEdges(model.Global), (Pairs{ { labels[0], labels[1] }, { labels[1], labels[2] } }));
  EXPECT_EQ(DrawnEdges(model.Local), DrawnEdges(truth.Local));
}

TEST(ConvectionDiffusionPenalty, FollowsTheFlowOfAnAquiferAndForgetsItsDrift)
{
  SimulationOptions aquifer;
  aquifer.Sites = 120;
  aquifer.Steps = 8000;
  const Simulation simulation = Simulate(aquifer);
  Options options = With(FitMethod::ConvectionDiffusionPenalty);
  options.GlobalLags = 40;
  options.LocalLags = 15;
  options.Paper = { 3, 0.06, 0.006, 0.001, 0.025, 0.03, 0.7, 0.03, true, 1, 2, 15 };
  const Model model = Fit(simulation.Record, options).Model;
  const Report report = Describe(model);
  double downstream = 0;
  for (const EdgeReport& edge : report.GlobalEdges)
  {
    downstream +=
      report.Components[edge.Target].Centroid.x() > report.Components[edge.Source].Centroid.x();
  }
  EXPECT_GE(report.GlobalEdges.size(), 5);
  EXPECT_LE(report.GlobalEdges.size(), 2 * report.Components.size());
  EXPECT_GE(downstream, 0.8 * report.GlobalEdges.size());
  EXPECT_LT(GrowthRate(model.Global), std::exp(-1.0 / 40));
}

TEST(FlatVar, StandardisesWhatFollowsTheStartUp)
{
  Series values = Chain(3000);
  values.topRows(200).colwise() += Eigen::VectorXf::LinSpaced(200, 300, 0);
  const Result result = Fit(InARow(values), With(FitMethod::FlatVar));
  const Index startUp = Noted(result, "StartUpSteps");
  ASSERT_GT(startUp, 150);
  const Eigen::ArrayXf rest = values.col(1).tail(3000 - startUp);
  EXPECT_NEAR(result.Model.Mean(1), rest.mean(), 0.01);
  EXPECT_NEAR(result.Model.Scale(1), std::sqrt((rest - rest.mean()).square().mean()), 0.01);
  EXPECT_NEAR(Describe(result.Model).LocalEdges.at(0).Gain, 0.7, 0.08);
}

TEST(FlatVar, ItsReplicatesScatterAsFitsToOtherRecordsDo)
{
  constexpr int Records = 60;
  Options options = With(FitMethod::FlatVar);
  options.LocalLags = 2;
  options.Paper.LocalPenalty = 0.001;
  Eigen::ArrayXd gains(Records), widths(Records);
  for (int seed = 0; seed < Records; ++seed)
  {
    const EdgeReport edge =
      Describe(Fit(InARow(Chain(500, seed).leftCols(2)), options).Model).LocalEdges.at(0);
    EXPECT_EQ(edge.Confidence, 1);
    gains(seed) = edge.Gain;
    widths(seed) = edge.GainInterval.Upper - edge.GainInterval.Lower;
  }
  const double deviation = std::sqrt((gains - gains.mean()).square().mean());
  EXPECT_NEAR(widths.mean() / (2 * 1.645 * deviation), 1, 0.3);
}

TEST_P(EveryMethod, KeepsToForbiddenAndRequiredEdgesAndToTheHead)
{
  const Record record = InARow(Chain(1000));
  Options options = With(GetParam());
  options.Transport.ForbiddenEdges = { { "0", "1" } };
  options.Transport.RequiredEdges = { { "3", "0" } };
  options.Transport.Head = Eigen::Vector4d(5, 3, 4, 6);
  const Model model = Fit(record, options).Model;
  EXPECT_EQ(DrawnEdges(model.Local).count({ 3, 0 }), 1);
  for (const Edge& edge : model.Local.Edges)
  {
    EXPECT_NE(std::pair(edge.Source, edge.Target), std::pair(0, 1));
    EXPECT_GT(options.Transport.Head(edge.Source), options.Transport.Head(edge.Target));
  }
  options.Transport.ForbiddenEdges = { { "0", "nowhere" } };
  EXPECT_THAT(Fit(record, options).Summary.Reason, HasSubstr("nowhere"));
}

TEST(FlatVar, FindsAChainWithAndWithoutGaps)
{
  Series scattered = Chain(3000), blocks = scattered;
  RandomEngine engine = RandomStream(2);
  for (float& value : scattered.reshaped())
  {
    value = engine() % 10 < 2 ? NAN : value;
  }
  blocks.middleRows(300, 700).setConstant(NAN);
  blocks.col(1).segment(1500, 600).setConstant(NAN);
  blocks.col(3).tail(2000).setConstant(NAN);
  for (const Series& values : { Chain(3000), scattered, blocks })
  {
    const Model model = Fit(InARow(values), With(FitMethod::FlatVar)).Model;
    EXPECT_EQ(DrawnEdges(model.Local), (Pairs{ { 0, 1 }, { 1, 2 } }));
    for (const Edge& edge : model.Local.Edges)
    {
      const double weight =
        edge.Kernel(edge.Target % 3) * model.Scale(edge.Target) / model.Scale(edge.Source);
      EXPECT_NEAR(edge.Drawn ? weight : 0.7, 0.7, 0.08);
    }
  }
}

TEST(FlatVar, WeighsOnlyTheNearestCandidates)
{
  Record record = InARow(Chain(1000));
  record.Positions.row(0) << 0, 1, 10, 11;
  Options options = With(FitMethod::FlatVar);
  options.Paper.CandidateSources = 1;
  EXPECT_EQ(DrawnEdges(Fit(record, options).Model.Local), (Pairs{ { 0, 1 } }));
}

TEST_P(EveryMethod, EnteringTheChosenSettingsRepeatsTheFitOnOneThread)
{
  const Model truth = ComponentChain(2, 4);
  const Record record = RecordOf(Draw(truth, 600, 1), truth.Positions);
  const Result chosen = Fit(record, With(GetParam()));
  ASSERT_FALSE(chosen.Summary.Validation.empty());
  Options options = With(GetParam());
  options.Threads = 1;
  options.Paper = { Noted(chosen, "LatentWeight"), Noted(chosen, "GlobalPenalty"),
    Noted(chosen, "OwnLagPenalty"), Noted(chosen, "MembershipPenalty"),
    Noted(chosen, "LocalPenalty"), Noted(chosen, "MinimumSharpness"), Noted(chosen, "FlowSpeed"),
    Noted(chosen, "KernelRidge") };
  const Result entered = Fit(record, options);
  EXPECT_TRUE(entered.Summary.Validation.empty());
  EXPECT_EQ(entered.Summary.Objective, chosen.Summary.Objective);
  ASSERT_EQ(entered.Model.Local.Edges.size(), chosen.Model.Local.Edges.size());
  EXPECT_EQ(entered.Model.Local.Edges.at(0).Kernel, chosen.Model.Local.Edges.at(0).Kernel);
}

TEST_P(EveryMethod, DrawsNothingInIndependentNoise)
{
  RandomEngine engine = RandomStream(3);
  const Result result = Fit(InARow(Noise(1000, 12, engine).cast<float>()), With(GetParam()));
  ASSERT_TRUE(result.Summary.HasModel()) << result.Summary.Reason;
  EXPECT_EQ(DrawnEdges(result.Model.Local), Pairs());
  EXPECT_EQ(DrawnEdges(result.Model.Global), Pairs());
}

TEST_P(EveryMethod, IsStableOnANoiselessPulseAndOnGrowth)
{
  const Series pulse = Series::NullaryExpr(400, 5,
    [](Index t, Index site) { return std::exp(-std::pow((t - 150.0 - 6 * site) / 20, 2)); });
  const Series growth = Chain(400).colwise() + Eigen::ArrayXf::LinSpaced(400, 0, 8).exp().matrix();
  for (const Series& values : { pulse, growth })
  {
    const Result result = Fit(InARow(values), With(GetParam()));
    ASSERT_TRUE(result.Summary.HasModel()) << result.Summary.Reason;
    EXPECT_TRUE(result.Latent.allFinite());
    EXPECT_LT(GrowthRate(result.Model.Local), 1);
    EXPECT_LT(GrowthRate(result.Model.Global), 1);
  }
}

TEST_P(EveryMethod, WarnsOfAShortRecordAndRefusesAShorterOne)
{
  Options options = With(GetParam());
  options.LocalLags = 11;
  const Summary fitted = Fit(InARow(Chain(45)), options).Summary;
  EXPECT_TRUE(fitted.HasModel()) << fitted.Reason;
  EXPECT_THAT(fitted.Warnings, testing::Contains(HasSubstr("poorly determined")));
  EXPECT_THAT(Fit(InARow(Chain(25)), options).Summary.Reason, HasSubstr("at least 32 steps"));
}

TEST_P(EveryMethod, NamesASettingThatItCannotUse)
{
  Options options = With(GetParam());
  options.Paper.LocalPenalty = Missing;
  EXPECT_THAT(Fit(InARow(Chain(100)), options).Summary.Reason, HasSubstr("LocalPenalty"));
  options = With(GetParam());
  options.Paper.Folds = 1;
  EXPECT_THAT(Fit(InARow(Chain(100)), options).Summary.Reason, HasSubstr("Folds"));
}

TEST_P(EveryMethod, RefusesTooManyPairsBeforeItFits)
{
  RandomEngine engine = RandomStream(4);
  const Summary summary =
    Fit(InARow(Noise(40, 3100, engine).cast<float>()), With(GetParam())).Summary;
  EXPECT_THAT(summary.Reason, HasSubstr("CandidateSources"));
  EXPECT_TRUE(summary.Validation.empty());
}

TEST_P(EveryMethod, AbortsOrFinishesAtAnyStage)
{
  const Record record = InARow(Chain(300));
  Options options = With(GetParam());
  options.ComputeErrors = true;
  options.Threads = 1;
  for (const double fraction : { 0.05, 0.3, 0.55, 0.7 })
  {
    const auto answer = [&](Verdict verdict)
    {
      return Fit(record, options,
        [=](const Progress& progress)
        { return progress.Fraction < fraction ? Verdict::Continue : verdict; })
        .Summary;
    };
    EXPECT_EQ(answer(Verdict::Abort).Outcome, Termination::Aborted);
    EXPECT_EQ(answer(Verdict::Finish).Outcome, Termination::FinishedEarly);
  }
}

TEST_P(EveryMethod, ReportsErrorsNearThoseOfTheTrueModel)
{
  const Model truth = ComponentChain(2, 4);
  Options options = With(GetParam());
  options.ComputeErrors = true;
  options.Paper.Folds = 3;
  const Series values = Draw(truth, 3000, 1);
  const Result result = Fit(RecordOf(values, truth.Positions), options);
  // No forecast can know the step's own innovations, whose variances are 1 and 0.5.
  const double least = std::sqrt((1.5 * 3000 / values.colwise().squaredNorm().array()).mean());
  EXPECT_NEAR(Noted(result, "OneStepError"), 1.03 * least, 0.04 * least);
  EXPECT_LT(Noted(result, "TrainingError"), Noted(result, "OneStepError"));
  EXPECT_GT(Noted(result, "MultiStepError"), 0.95);
  EXPECT_EQ(Noted(result, "TestError") > 0.95, GetParam() == FitMethod::FlatVar);
}

} // namespace multiscale
