// SPDX-License-Identifier: BSD-3-Clause
#include "Testing/Solver/Transport/Worlds.h"

#include <gmock/gmock.h>

namespace multiscale
{

using namespace worlds;
using testing::HasSubstr;

class WhatTheUserKnows : public testing::Test
{
protected:
  Record Input = RecordOf(Chain({ 2, PureDelay(0.8, 2) }, 2000, 1), Line(3));
  Options Settings;

  Result Run() const { return Fit(this->Input, this->Settings); }
};

TEST_F(WhatTheUserKnows, AForbiddenEdgeHasNoKernelAtAll)
{
  this->Settings.Transport.ForbiddenEdges = { { "S0", "S1" } };
  const Result result = this->Run();
  EXPECT_EQ(Drawn(result), (EdgeSet{ { 1, 2 } }));
  EXPECT_EQ(MomentsOf(result.Model, 0, 1).Gain, 0);
}

TEST_F(WhatTheUserKnows, ARequiredEdgeIsDrawnWithoutEvidence)
{
  this->Settings.Transport.RequiredEdges = { { "S2", "S0" } };
  const Result result = this->Run();
  EXPECT_EQ(Drawn(result), (EdgeSet{ { 0, 1 }, { 1, 2 }, { 2, 0 } }));
  EXPECT_LT(result.Model.Local.Edges.front().Score, 10);
  EXPECT_EQ(result.Model.Local.Edges.front().Target, 0);
}

TEST_F(WhatTheUserKnows, NothingFlowsUphill)
{
  this->Settings.Transport.Head = Vector{ { 5, 3, 4 } };
  EXPECT_EQ(MomentsOf(this->Run().Model, 1, 2).Gain, 0);
  EXPECT_EQ(Drawn(this->Run()).count({ 0, 1 }), 1U);
}

TEST_F(WhatTheUserKnows, KnownForcingExplainsALinkAway)
{
  const Vector pumping = Noise(2000, 1, 2);
  Matrix values = Noise(2000, 3, 3);
  values.col(0) += Through(PureDelay(1, 1), pumping);
  values.col(1) += Through(PureDelay(1, 5), pumping);
  values.col(2) += Through(PureDelay(0.8, 3), values.col(1));
  this->Input = RecordOf(values, Line(3));
  this->Input.Forcing = pumping;
  this->Input.ForcingNames = { "pumping" };
  EXPECT_EQ(Drawn(this->Run()).count({ 0, 1 }), 1U);
  this->Settings.Transport.ForcingSeries = { "pumping" };
  EXPECT_EQ(Drawn(this->Run()), (EdgeSet{ { 1, 2 } }));
}

TEST_F(WhatTheUserKnows, MistakesAreNamed)
{
  this->Settings.Transport.RequiredEdges = { { "S0", "S9" } };
  EXPECT_THAT(this->Run().Summary.Reason, HasSubstr("\"S9\""));
  this->Settings.Transport.RequiredEdges = { { "S0", "S1" }, { "S0", "S2" } };
  this->Settings.Network = NetworkKind::River;
  EXPECT_THAT(this->Run().Summary.Reason, HasSubstr("two outlets"));
  this->Settings.Transport.ForbiddenEdges = { { "S0", "S2" } };
  EXPECT_THAT(this->Run().Summary.Reason, HasSubstr("also forbidden"));
}

} // namespace multiscale
