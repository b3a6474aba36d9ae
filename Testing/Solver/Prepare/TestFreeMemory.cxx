// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Prepare/FreeMemory.h"

#include <gtest/gtest.h>

#include <cmath>
#include <fstream>

namespace multiscale
{
namespace
{

class FreeMemoryTest : public testing::Test
{
protected:
  void TearDown() override { std::filesystem::remove_all(this->Root); }

  void Write(const std::string& name, const char* text) const
  {
    std::filesystem::create_directories((this->Root / name).parent_path());
    std::ofstream(this->Root / name) << text << "\n";
  }

  std::filesystem::path Root = testing::UnitTest::GetInstance()->current_test_info()->name();
};

TEST_F(FreeMemoryTest, IsThatOfTheMachineWithoutALimit)
{
  EXPECT_TRUE(std::isinf(FreeMemory(this->Root)));
  this->Write("proc/meminfo", "MemTotal: 90 kB\nMemAvailable: 50 kB");
  this->Write("proc/self/cgroup", "0::/");
  this->Write("sys/fs/cgroup/memory.max", "max");
  EXPECT_EQ(FreeMemory(this->Root), 50 * 1024);
}

TEST_F(FreeMemoryTest, LeavesOutWhatAContainerUsesButNotItsCachedFiles)
{
  this->Write("proc/self/cgroup", "0::/");
  this->Write("sys/fs/cgroup/memory.max", "4000");
  this->Write("sys/fs/cgroup/memory.current", "3500");
  this->Write("sys/fs/cgroup/memory.stat", "anon 3200\ninactive_file 200\nactive_file 100");
  EXPECT_EQ(FreeMemory(this->Root), 800);
}

TEST_F(FreeMemoryTest, KeepsToTheLimitOfABatchJobAboveTheProcess)
{
  this->Write("proc/self/cgroup", "5:cpu,cpuacct:/other\n4:memory:/job/step");
  this->Write("sys/fs/cgroup/memory/job/memory.limit_in_bytes", "1000");
  this->Write("sys/fs/cgroup/memory/job/memory.usage_in_bytes", "700");
  this->Write("sys/fs/cgroup/memory/job/memory.stat", "inactive_file 1\ntotal_inactive_file 50");
  this->Write("sys/fs/cgroup/memory/job/step/memory.limit_in_bytes", "9223372036854771712");
  EXPECT_EQ(FreeMemory(this->Root), 350);
}

} // namespace
} // namespace multiscale
