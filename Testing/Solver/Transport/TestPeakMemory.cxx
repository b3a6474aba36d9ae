// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Fit.h"
#include "Solver/Simulate/Simulate.h"
#include "Solver/Transport/PeakMemory.h"

#include <gtest/gtest.h>

#include <dlfcn.h>
#include <fstream>

namespace multiscale
{
namespace
{

double HighWaterMark()
{
  std::ifstream status("/proc/self/status");
  for (std::string word; word != "VmHWM:" && status >> word;)
  {
  }
  double kilobytes = 0;
  status >> kilobytes;
  return 1024 * kilobytes;
}

} // namespace

TEST(PeakMemory, CoversADefaultFit)
{
  // Asks for the runtime, since compilers announce a sanitizer by different macros.
  if (dlsym(RTLD_DEFAULT, "__sanitizer_get_heap_size"))
  {
    GTEST_SKIP() << "A sanitizer takes memory of its own.";
  }
  const Record record = Simulate({}).Record;
  Options options;
  options.Threads = 2;
  const double before = HighWaterMark();
  ASSERT_TRUE(Fit(record, options).Summary.HasModel());
  const double growth = HighWaterMark() - before;
  EXPECT_GT(before, 0);
  EXPECT_LT(growth, PeakMemory(record.Values->rows(), record.Values->cols()));
}

} // namespace multiscale
