// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Core/Random.h"
#include "Solver/Geometry/Positions.h"
#include "Solver/Prepare/Prepare.h"

#include <gmock/gmock.h>

namespace multiscale
{
namespace
{

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pair;

class Preparing : public testing::Test
{
protected:
  void SetUp() override
  {
    RandomEngine random = RandomStream(0);
    std::normal_distribution<double> normal;
    *this->Values = RowMatrix::NullaryExpr(240, 6, [&] { return normal(random); });
    this->Input.Values = this->Values;
    this->Input.Times = Vector::LinSpaced(240, 0, 239);
    this->Input.Positions = Points::Identity(3, 6);
    this->Input.Names = { "A", "B", "C", "D", "E", "F" };
  }

  PreparedRecord Run() { return Prepare(this->Input, this->Options, this->Notes = {}); }

  void ExpectRefusal(const char* text)
  {
    EXPECT_THAT([&] { this->Run(); }, testing::ThrowsMessage<Error>(HasSubstr(text)));
  }

  static Vector Restored(const PreparedRecord& prepared, Index column)
  {
    return prepared.Values.col(column).cast<double>().array() * prepared.Scale[column] +
      prepared.Mean[column];
  }

  std::shared_ptr<RowMatrix> Values = std::make_shared<RowMatrix>();
  Record Input;
  PrepareOptions Options;
  Summary Notes;
};

TEST_F(Preparing, AnyUnitIsStandardisedAndCanBeRestored)
{
  this->Values->col(0) *= 1e-60;
  this->Values->col(1) *= 1e60;
  this->Values->col(2).array() += 1e9;
  const PreparedRecord prepared = this->Run();
  ASSERT_EQ(prepared.Values.cols(), 6);
  for (Index site = 0; site < 6; ++site)
  {
    EXPECT_NEAR(prepared.Values.col(site).mean(), 0, 1e-6);
    EXPECT_NEAR(prepared.Values.col(site).squaredNorm(), 240, 1e-3);
    EXPECT_LT(
      (Restored(prepared, site) - this->Values->col(site)).norm(), 1e-5 * prepared.Scale[site]);
  }
  EXPECT_THAT(this->Notes.Warnings, testing::IsEmpty());
}

TEST_F(Preparing, FaultySitesAreNamedAndTheRestKept)
{
  this->Values->col(0).setConstant(Missing);
  this->Values->col(2).setConstant(0.103);
  this->Values->col(3) = 3 * this->Values->col(1).array() + 7;
  this->Input.Positions(0, 4) = Missing;
  EXPECT_THAT(this->Run().Sites, ElementsAre(1, 5));
  for (const auto& [site, fault] : { std::pair{ "A", "no values" }, { "C", "stuck" },
         { "D", "series of B" }, { "E", "no position" } })
  {
    EXPECT_THAT(this->Notes.Entries, Contains(Pair(Text("Left out: ", site), HasSubstr(fault))));
    EXPECT_THAT(this->Notes.Warnings, Contains(HasSubstr(Text("Site ", site))));
  }
  this->Values->col(5).setZero();
  this->ExpectRefusal("at least 2 sites");
}

TEST_F(Preparing, GapsStayGapsAndCostOtherSitesNothing)
{
  this->Input.Times.tail(140).array() += 10;
  (*this->Values)(5, 1) = Missing;
  (*this->Values)(6, 1) = std::numeric_limits<double>::infinity();
  const PreparedRecord prepared = this->Run();
  EXPECT_TRUE(prepared.Values.middleRows(100, 10).array().isNaN().all());
  EXPECT_NEAR(Restored(prepared, 0)[110], (*this->Values)(100, 0), 1e-6);
  EXPECT_THAT(this->Notes.Entries, Contains(Pair("Samples: A", "240")));
  EXPECT_THAT(this->Notes.Entries, Contains(Pair("Samples: B", "238")));
}

TEST_F(Preparing, OneFastSiteDoesNotSetTheStep)
{
  for (Index row = 0; row < 240; ++row)
  {
    this->Values->row(row).tail(5) *= row % 3 == 0 ? 1 : Missing;
  }
  const PreparedRecord prepared = this->Run();
  EXPECT_EQ(prepared.TimeStep, 3);
  EXPECT_NEAR(Restored(prepared, 0)[1], this->Values->col(0).segment(2, 3).mean(), 1e-6);
  EXPECT_NEAR(Restored(prepared, 1)[1], (*this->Values)(3, 1), 1e-6);
}

TEST_F(Preparing, TheWindowSelectsAndAStrayTimeGoes)
{
  this->Input.Times[239] = 1e9;
  this->Options.WindowBegin = 99.5;
  const PreparedRecord prepared = this->Run();
  EXPECT_EQ(prepared.StartTime, 100);
  EXPECT_LT((Restored(prepared, 0) - this->Values->col(0).segment(100, 139)).norm(), 1e-5);
  EXPECT_THAT(this->Notes.Warnings, Contains(HasSubstr("1e+09")));
  this->Options.WindowEnd = 105;
  this->ExpectRefusal("TimeWindow holds 6");
}

TEST_F(Preparing, EmptyEndsAreCut)
{
  this->Values->topRows(30).setConstant(Missing);
  this->Values->bottomRows(10).setConstant(Missing);
  const PreparedRecord prepared = this->Run();
  EXPECT_EQ(prepared.StartTime, 30);
  EXPECT_EQ(prepared.Values.rows(), 200);
}

TEST_F(Preparing, TheLogarithmTakesZerosAsALimit)
{
  const RowMatrix logarithms = *this->Values;
  *this->Values = logarithms.array().exp();
  (*this->Values)(7, 1) = 0;
  this->Options.LogTransform = true;
  const PreparedRecord prepared = this->Run();
  EXPECT_LT((Restored(prepared, 0) - logarithms.col(0)).norm(), 1e-5);
  EXPECT_NEAR(Restored(prepared, 1)[7], -1.28 - std::log(2), 0.3);
}

TEST_F(Preparing, APeriodIsRemovedWhateverItsShapeAndTheGaps)
{
  this->Options.Period = 12.42;
  this->Values->col(0).segment(30, 70).setConstant(Missing);
  const Vector before = Restored(this->Run(), 0);
  const Eigen::ArrayXd phase = 2 * Pi / this->Options.Period * this->Input.Times;
  this->Values->col(0).array() += 50 * (phase + 1).sin() + 20 * (2 * phase).cos();
  EXPECT_LT(
    (Restored(this->Run(), 0) - before).cwiseAbs().maxCoeff<Eigen::PropagateNumbers>(), 1e-3);
  this->Options.Period = 1;
  this->ExpectRefusal("Period is 1");
}

TEST_F(Preparing, ASpikeOfAnySizeTakesTheLevelOfItsNeighbours)
{
  (*this->Values)(50, 0) = ((*this->Values)(49, 0) + (*this->Values)(51, 0)) / 2;
  const Vector without = Restored(this->Run(), 0);
  (*this->Values)(50, 0) = 1e25;
  EXPECT_THAT(
    Restored(this->Run(), 0), testing::Pointwise(testing::NanSensitiveDoubleNear(1e-5), without));
  EXPECT_THAT(this->Notes.Entries, Contains(Pair("Spikes removed: A", "1")));
  this->Options.RemoveSpikes = false;
  EXPECT_GT(this->Run().Mean[0], 1e22);
}

TEST_F(Preparing, ForcingFollowsTheGrid)
{
  this->Input.Forcing = 5 * this->Values->leftCols(1);
  this->Options.TimeStep = 4;
  const PreparedRecord prepared = this->Run();
  EXPECT_TRUE(prepared.Forcing.col(0).isApprox(prepared.Values.col(0)));
}

TEST_F(Preparing, UnusableRecordsAreRefused)
{
  this->Options.TimeStep = 100;
  this->ExpectRefusal("at least 12");
  this->Options.TimeStep = 1e-9;
  this->ExpectRefusal("longer TimeStep");
  this->Options.TimeStep = Missing;
  this->ExpectRefusal("TimeStep is");
  this->Input.Times[3] = 2;
  this->ExpectRefusal("increase");
  this->Input.Names.pop_back();
  this->ExpectRefusal("do not fit");
  this->Input = {};
  this->ExpectRefusal("at least 2 sites");
}

TEST(Positions, DegreesBecomeChordsOfTheEarth)
{
  Points degrees(3, 3);
  degrees << 179.5, -179.5, 179.5, 60, 60, 61, 0, 0, 0;
  const Points metres = CartesianPositions(degrees, true);
  EXPECT_NEAR((metres.col(0) - metres.col(1)).norm(), 55597, 1);
  EXPECT_NEAR((metres.col(0) - metres.col(2)).norm(), 111194, 1);
}

} // namespace
} // namespace multiscale
