// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Core/Archive.h"
#include "Solver/Report/Report.h"
#include "Solver/Respond/Respond.h"
#include "Solver/Storage/Storage.h"
#include "Testing/Solver/RandomModel.h"

#include <gmock/gmock.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace multiscale
{
namespace
{

using testing::HasSubstr;
using testing::ThrowsMessage;

// As Documentation/ModelFormat.md gives them.
constexpr std::size_t FormatOffset = 8;
constexpr std::size_t ChecksumOffset = 12;
constexpr std::size_t BodyOffset = 20;

void ExpectSame(const Network& actual, const Network& expected)
{
  ASSERT_EQ(actual.Nodes.size(), expected.Nodes.size());
  ASSERT_EQ(actual.Edges.size(), expected.Edges.size());
  const auto node = [](const Node& n)
  { return std::tie(n.OwnLags, n.NoiseLags, n.InnovationVariance, n.NoiseReplicates); };
  const auto edge = [](const Edge& e)
  { return std::tie(e.Source, e.Target, e.Kernel, e.Score, e.Drawn, e.Replicates); };
  for (std::size_t i = 0; i < actual.Nodes.size(); ++i)
  {
    EXPECT_TRUE(node(actual.Nodes[i]) == node(expected.Nodes[i]));
  }
  for (std::size_t i = 0; i < actual.Edges.size(); ++i)
  {
    EXPECT_TRUE(edge(actual.Edges[i]) == edge(expected.Edges[i]));
    EXPECT_THAT(
      actual.Edges[i].Confidence, testing::NanSensitiveDoubleEq(expected.Edges[i].Confidence));
  }
}

void MendChecksum(Bytes& bytes)
{
  const std::uint64_t checksum = XXH64(&bytes[BodyOffset], bytes.size() - BodyOffset, 0);
  bytes.replace(ChecksumOffset, sizeof checksum, Pack(checksum).substr(1));
}

} // namespace

TEST(Storage, KeepsEveryField)
{
  Model model = RandomModel(0, 6, 5);
  model.Names[1] = std::string("Lauter\xc3\xa9 <&>\0\n", 14);
  model.Geographic = model.Logarithmic = model.ComponentsDriveSites = true;
  model.Mean.setLinSpaced(1, 2);
  model.Velocity.setConstant(0.3);
  model.Local.Edges[2].Confidence = 0.7;

  const Model read = DecodeModel(EncodeModel(model));
  const auto fields = [](const Model& m)
  {
    return std::tie(m.Names, m.Positions, m.Geographic, m.TimeStep, m.TimeUnit, m.Mean, m.Scale,
      m.Logarithmic, m.Membership, m.Component, m.ComponentsDriveSites, m.Velocity);
  };
  EXPECT_TRUE(fields(read) == fields(model));
  ExpectSame(read.Local, model.Local);
  ExpectSame(read.Global, model.Global);
}

TEST(Storage, RefusesANewerFormat)
{
  Bytes bytes = EncodeModel(BlankModel(2));
  bytes[FormatOffset] = ModelFormat + 1;
  EXPECT_THAT([&] { DecodeModel(bytes); }, ThrowsMessage<Error>(HasSubstr("Install a newer")));
}

TEST(Storage, NoticesEveryCutAndEveryChangedByte)
{
  Model model = BlankModel(2);
  AddEdge(model.Local, 0, 1, { 0, 0.5 });
  const Bytes bytes = EncodeModel(model);
  for (std::size_t place = 0; place < bytes.size(); ++place)
  {
    EXPECT_THROW(DecodeModel(bytes.substr(0, place)), Error);
    Bytes changed = bytes;
    changed[place] ^= 1;
    EXPECT_THROW(DecodeModel(changed), Error) << place;
  }
}

// As a program that wrote the format wrongly would give them.
TEST(Storage, BadBytesWithAGoodChecksumAreRefusedOrSafeToUse)
{
  const Bytes bytes = EncodeModel(RandomModel(1, 3, 2));
  RandomEngine random = RandomStream(1);
  int refused = 0;
  for (int trial = 0; trial < 1500; ++trial)
  {
    Bytes changed = bytes;
    // Small whole numbers, which are the lengths and indices, are mostly zero bytes.
    std::size_t place = BodyOffset + random() % (bytes.size() - BodyOffset);
    place = std::min(bytes.find('\0', place) - random() % 2, bytes.size() - 1);
    changed[place] = static_cast<char>(random());
    MendChecksum(changed);
    try
    {
      const Model model = DecodeModel(changed);
      EXPECT_EQ(Describe(model).Sites.size(), 3);
      ResponseOptions options;
      options.Horizon = 20;
      EXPECT_EQ(Responder(model).Respond(options).Curves.rows(), 20);
    }
    catch (const Error& error)
    {
      EXPECT_THAT(error.what(), testing::Not(HasSubstr("cut short")));
      ++refused;
    }
  }
  EXPECT_GT(refused, 100);
}

TEST(Storage, RefusesAModelWhosePartsDisagree)
{
  const auto expectRefusal = [](const char* words, auto damage)
  {
    Model model = RandomModel(2, 4, 3);
    damage(model);
    EXPECT_THAT([&] { DecodeModel(EncodeModel(model)); }, ThrowsMessage<Error>(HasSubstr(words)));
  };
  expectRefusal("number of sites", [](Model& m) { m.Scale.resize(3); });
  expectRefusal("does not exist", [](Model& m) { m.Global.Edges[0].Source = 3; });
  expectRefusal("does not exist", [](Model& m) { m.Component[0] = 3; });
  expectRefusal("not finite", [](Model& m) { m.Local.Edges[0].Kernel[1] = Missing; });
  expectRefusal("time step", [](Model& m) { m.TimeStep = 0; });
  expectRefusal("replicates", [](Model& m) { m.Local.Edges[0].Replicates.setOnes(3, 2); });
  expectRefusal("cycle",
    [](Model& m)
    {
      AddEdge(m.Local, 0, 1, { 0.1 });
      AddEdge(m.Local, 1, 0, { 0.1 });
    });
}

} // namespace multiscale
