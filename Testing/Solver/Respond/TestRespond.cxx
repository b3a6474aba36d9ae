// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Core/Error.h"
#include "Solver/Parallel/Parallel.h"
#include "Solver/Respond/Replicate.h"
#include "Solver/Respond/Respond.h"
#include "Testing/Solver/RandomModel.h"

#include <Eigen/LU>
#include <gmock/gmock.h>

namespace multiscale
{
namespace
{

using testing::HasSubstr;
using testing::ThrowsMessage;

// The definition in Network.h, with one dense solve for each step.
Matrix SlowResponse(const Network& network, int source, Index horizon)
{
  const auto nodes = static_cast<Index>(network.Nodes.size());
  Matrix sameStep = Matrix::Identity(nodes, nodes);
  for (const Edge& edge : network.Edges)
  {
    sameStep(edge.Target, edge.Source) -= edge.Kernel.size() > 0 ? edge.Kernel[0] : 0;
  }
  Matrix values = Matrix::Zero(horizon, nodes);
  Matrix noise = values;
  noise(0, source) = 1;
  for (Index step = 0; step < horizon; ++step)
  {
    Vector sum = Vector::Zero(nodes);
    for (Index lag = 1; lag <= step; ++lag)
    {
      const auto weight = [](const Vector& weights, Index i)
      { return i < weights.size() ? weights[i] : 0; };
      for (Index node = 0; node < nodes; ++node)
      {
        noise(step, node) +=
          weight(network.Nodes[node].NoiseLags, lag - 1) * noise(step - lag, node);
        sum[node] += weight(network.Nodes[node].OwnLags, lag - 1) * values(step - lag, node);
      }
      for (const Edge& edge : network.Edges)
      {
        sum[edge.Target] += weight(edge.Kernel, lag) * values(step - lag, edge.Source);
      }
    }
    values.row(step) = sameStep.lu().solve(sum + noise.row(step).transpose());
  }
  return values;
}

ResponseOptions From(int source, int horizon, SourceKind kind = SourceKind::Site)
{
  ResponseOptions options;
  options.At = kind;
  options.Source = source;
  options.Horizon = horizon;
  return options;
}

double Mismatch(const Matrix& actual, const Matrix& expected)
{
  return (actual - expected).cwiseAbs().maxCoeff() / expected.cwiseAbs().maxCoeff();
}

Model Chain()
{
  Model model = BlankModel(3);
  AddEdge(model.Local, 0, 1, { 0, 0.8 });
  AddEdge(model.Local, 1, 2, { 0, 0, 0.5 }).Drawn = false;
  return model;
}

} // namespace

TEST(Respond, EqualsADenseRecursionInTheSitesUnits)
{
  for (int seed = 0; seed < 6; ++seed)
  {
    const Model model = RandomModel(seed);
    const Matrix expected =
      SlowResponse(model.Local, seed, 150) * (model.Scale / model.Scale[seed]).asDiagonal();
    EXPECT_LT(Mismatch(Responder(model).Respond(From(seed, 150)).Curves, expected), 1e-5);
  }
}

TEST(Respond, UpstreamGivesEverySourcesCurveAtTheSite)
{
  Responder responder(RandomModel(1));
  for (const SourceKind kind : { SourceKind::Site, SourceKind::Component })
  {
    const int first = kind == SourceKind::Site ? 0 : 9;
    ResponseOptions options = From(2, 120, kind);
    options.Direction = FlowDirection::Upstream;
    const Matrix upstream = responder.Respond(options).Curves;
    for (int source = 0; first + source < upstream.cols(); ++source)
    {
      const Matrix downstream = responder.Respond(From(source, 120, kind)).Curves;
      EXPECT_LT(Mismatch(upstream.col(first + source), downstream.col(first + 2)), 1e-3);
    }
    EXPECT_EQ(upstream.col(4) == upstream.col(first + 1), kind == SourceKind::Component);
  }
}

TEST(Respond, AComponentsImpulseIsOneUnitAtItsSitesOnAverage)
{
  const Model model = RandomModel(2);
  const Matrix curves = Responder(model).Respond(From(1, 100, SourceKind::Component)).Curves;
  Matrix expected =
    SlowResponse(model.Global, 1, 100) * model.Membership.transpose() * model.Scale.asDiagonal();
  expected /= (expected(0, 1) + expected(0, 4) + expected(0, 7)) / 3;
  EXPECT_LT(Mismatch(curves.leftCols(9), expected), 1e-5);
  EXPECT_DOUBLE_EQ(curves(0, 9 + 1), 1);
}

TEST(Respond, ImpulsesCrossComponentsThatDriveTheSites)
{
  Model model = BlankModel(2);
  model.ComponentsDriveSites = true;
  model.Component = { 0, 1 };
  model.Membership = Matrix::Identity(2, 2);
  model.Global.Nodes.resize(2);
  AddEdge(model.Global, 0, 1, { 0, 0, 0.8 });
  model.Local.Nodes[1].OwnLags = Vector::Constant(1, 0.5);
  Responder responder(model);

  const Matrix component = responder.Respond(From(0, 4, SourceKind::Component)).Curves;
  EXPECT_LT(Mismatch(component.col(1), Eigen::Vector4d(0, 0, 0.8, 0.4)), 1e-6);
  // With equal variances, half of a surprise at the site is taken to be its component's.
  const Matrix site = responder.Respond(From(0, 4)).Curves;
  EXPECT_LT(Mismatch(site.col(1), Eigen::Vector4d(0, 0, 0.4, 0.2)), 1e-2);
}

TEST(Respond, AModelOfLogarithmsIsLinearisedAtItsMeans)
{
  Model model = Chain();
  model.Logarithmic = true;
  model.Mean << std::log(10), std::log(50), 0;
  EXPECT_NEAR(Responder(model).Respond(From(0, 2)).Curves(1, 1), 0.8 * 5, 1e-6);
}

TEST(Respond, StepsAndPulsesAreSumsOfImpulses)
{
  Responder responder(RandomModel(3));
  ResponseOptions options = From(0, 70);
  const Matrix impulse = responder.Respond(options).Curves;
  Matrix step = Matrix::Zero(70, 9);
  Matrix pulse = step;
  for (int start = 0; start < 70; ++start)
  {
    const double share = std::clamp(20.5 - start, 0.0, 1.0) / 20.5;
    step.bottomRows(70 - start) += 3 * impulse.topRows(70 - start);
    pulse.bottomRows(70 - start) += 3 * share * impulse.topRows(70 - start);
  }
  options.Size = 3;
  options.Length = 20.5 * 0.25;
  options.Shape = ReleaseShape::Step;
  EXPECT_LT(Mismatch(responder.Respond(options).Curves, step), 1e-5);
  options.Shape = ReleaseShape::Pulse;
  EXPECT_LT(Mismatch(responder.Respond(options).Curves, pulse), 1e-5);
}

TEST(Respond, TheAutomaticHorizonWaitsForWhatIsUnderWay)
{
  Model model = Chain();
  EXPECT_EQ(Responder(model).Respond(From(0, 0)).Curves.rows(), 5);

  model.Local.Edges[1].Kernel = 0.5 * Vector::Unit(201, 200);
  model.Local.Nodes[2].OwnLags = Vector::Constant(1, 0.9);
  ResponseOptions options = From(0, 0);
  const Response response = Responder(model).Respond(options);
  EXPECT_TRUE(response.DiedAway);
  EXPECT_NEAR(response.Curves.col(2).sum(), 0.8 * 0.5 / (1 - 0.9), 0.04);
  EXPECT_LT(response.Curves.rows(), 270);

  options.Shape = ReleaseShape::Pulse;
  options.Length = 100;
  EXPECT_EQ(Responder(model).Respond(options).Curves.rows(), response.Curves.rows() + 99);
}

TEST(Respond, SaysWhenAResponsePersistsOrExplodes)
{
  Model model = Chain();
  model.Local.Nodes[0].NoiseLags = Vector::Ones(1);
  const Response response = Responder(model).Respond(From(0, 0));
  EXPECT_FALSE(response.DiedAway);
  EXPECT_LT(response.Curves.rows(), 300);

  model.Local.Nodes[0].NoiseLags *= 1.1;
  EXPECT_THAT(
    [&] { Responder(model).Respond(From(0, 0)); }, ThrowsMessage<Error>(HasSubstr("unstable")));
}

TEST(Respond, BandsAreQuantilesOfTheReplicatesOnAnyNumberOfThreads)
{
  constexpr int replicates = 24;
  Model model = RandomModel(4, 5, replicates);
  model.Scale.setOnes();
  std::vector<Matrix> runs;
  for (int replicate = 0; replicate < replicates; ++replicate)
  {
    Network network = model.Local;
    for (Edge& edge : network.Edges)
    {
      edge.Kernel = ReplicateKernel(edge, replicate);
    }
    for (Node& node : network.Nodes)
    {
      node.NoiseLags = node.NoiseReplicates.col(replicate).cast<double>();
    }
    runs.push_back(SlowResponse(network, 0, 50));
  }
  ResponseOptions options = From(0, 50);
  options.BandLevel = 0.8;
  const Response response = Responder(model).Respond(options);
  for (Index entry = 0; entry < response.Curves.size(); ++entry)
  {
    Vector values = Vector::NullaryExpr(replicates, [&](Index run) { return runs[run](entry); });
    std::sort(values.begin(), values.end());
    // A tenth of 24 + 1 is two and a half.
    // A band always holds its own curve.
    EXPECT_NEAR(response.Lower(entry),
      std::min<double>((values[1] + values[2]) / 2, response.Curves(entry)), 1e-6);
    EXPECT_NEAR(response.Upper(entry),
      std::max<double>((values[21] + values[22]) / 2, response.Curves(entry)), 1e-6);
  }
  WithThreads(1, [&] { EXPECT_EQ(Responder(model).Respond(options).Upper, response.Upper); });
}

TEST(Respond, ReplicatesWithoutAnEdgeCountAsZero)
{
  Model model = Chain();
  model.Local.Edges[0].Replicates = Eigen::Vector3f(0.8, 1, 0).replicate(1, 19);
  model.Local.Edges[0].Replicates.col(7).setZero();
  const Response response = Responder(model).Respond(From(0, 4));
  EXPECT_EQ(response.Lower(3, 2), 0);
  EXPECT_NEAR(response.Upper(3, 2), 0.4, 1e-6);
}

TEST(Respond, TheWidestReachCountsWholePaths)
{
  Model model = BlankModel(8);
  for (const int site : { 3, 4, 5, 6 })
  {
    AddEdge(model.Local, site, site + 1, { 0, 0.8 });
  }
  AddEdge(model.Local, 0, 1, { 0, 0.9 });
  AddEdge(model.Local, 0, 2, { 0, 0.9 });
  EXPECT_EQ(Responder(model).WidestReach(), 3);
}

TEST(Respond, NamesTheSettingThatIsWrong)
{
  const auto expectError = [](const ResponseOptions& options, const char* words)
  {
    EXPECT_THAT(
      [&] { Responder(Chain()).Respond(options); }, ThrowsMessage<Error>(HasSubstr(words)));
  };
  expectError(From(3, 0), "no site 3");
  expectError(From(0, 0, SourceKind::Component), "no components");
  expectError(From(0, -1), "Horizon");
  expectError(From(0, MaximumHorizon + 1), "Horizon");
  ResponseOptions options;
  options.BandLevel = 90;
  expectError(options, "BandLevel");
  options = {};
  options.Size = Missing;
  expectError(options, "ReleaseSize");
}

TEST(Respond, CanBeAborted)
{
  Monitor monitor(
    [](const Progress& at) { return at.Fraction > 0.2 ? Verdict::Abort : Verdict::Continue; });
  Responder responder(RandomModel(0, 5, 20));
  WithThreads(1, [&] { EXPECT_THROW(responder.Respond({}, &monitor), Aborted); });
}

} // namespace multiscale
