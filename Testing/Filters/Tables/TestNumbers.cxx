// SPDX-License-Identifier: BSD-3-Clause
#include "Filters/Tables/Text/Numbers.h"

#include <gmock/gmock.h>

namespace multiscale
{
namespace
{

TEST(Numbers, ValuesAsPeopleWriteThem)
{
  const std::tuple<const char*, char, double> cases[] = { { "1.5e-3", '.', 0.0015 },
    { "+.5", '.', 0.5 }, { "-1,5", ',', -1.5 }, { "1,234,567.5", '.', 1234567.5 },
    { "1.234,5", ',', 1234.5 }, { "1'234.5", '.', 1234.5 }, { "12 345", ',', 12345 },
    { "\uFF11.\uFF15", '.', 1.5 }, { "17200 [m3/s]", '.', 17200 }, { "5\u00B5g/l", '.', 5 },
    { "80%", '.', 80 }, { "<0.5", '.', 0.25 }, { "ND<0,50", ',', 0.25 }, { "\u2264 4", '.', 2 },
    { ">100", '.', 100 }, { "1D+03", '.', 1000 }, { "-.25d-1", '.', -0.025 },
    { "0.125-101", '.', 0.125e-101 }, { "3.", '.', 3 }, { "2,25-", ',', -2.25 } };
  for (const auto& [cell, mark, value] : cases)
  {
    EXPECT_EQ(ParseNumber(cell, mark).Value, value) << cell;
  }
}

TEST(Numbers, NothingElseIsGuessed)
{
  for (const char* cell : { "1,5", "0,123", "1,2345", "12b", "3 to 5", "(4)", "4-5", "1.2.3",
         "12D3", "1.5-100", "ca. 7", "01. Mai", "<", "--1" })
  {
    EXPECT_FALSE(ParseNumber(cell, '.').HasValue()) << cell;
  }
  for (const char* cell : { "", "NA", "n/a", "NaN", "-" })
  {
    EXPECT_EQ(ParseNumber(cell, '.').Is, Number::Blank) << cell;
  }
  for (const char* cell : { "ND", "dry", "#DIV/0!", "1.#QNAN", "*****" })
  {
    EXPECT_EQ(ParseNumber(cell, '.').Is, Number::Word) << cell;
  }
}

TEST(Numbers, ACodeAmongSimilarValuesIsAMeasurement)
{
  RowMatrix values(4, 4);
  values.col(0) << 1, -9999, 2, 1e36;
  values.col(1) << 7950, 7999, 8100, 8400;
  values.col(2) << -99, 999, 700, -400;
  values.col(3) << 7999, 7999, 5000, 300;
  EXPECT_EQ(RemoveSentinels(values), 4);
  EXPECT_THAT(values.array().isNaN().colwise().count().eval(), testing::ElementsAre(2, 0, 0, 2));
}

} // namespace
} // namespace multiscale
