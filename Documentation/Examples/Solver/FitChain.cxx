// SPDX-License-Identifier: BSD-3-Clause
// Finds, without ParaView, that A feeds B after 3 hours and B feeds C after 5.
#include <Solver/Fit.h>
#include <Solver/Report/Report.h>

#include <iostream>
#include <random>

int main() // NOLINT(bugprone-exception-escape)
{
  const int steps = 2000;
  std::mt19937 random(1);
  std::normal_distribution<double> noise;
  multiscale::RowMatrix values =
    multiscale::RowMatrix::NullaryExpr(steps, 3, [&] { return noise(random); });
  values.col(1).tail(steps - 3) += 0.8 * values.col(0).head(steps - 3);
  values.col(2).tail(steps - 5) += 0.8 * values.col(1).head(steps - 5);

  multiscale::Record record;
  record.Values = std::make_shared<multiscale::RowMatrix>(std::move(values));
  record.Times = multiscale::Vector::LinSpaced(steps, 0, steps - 1);
  record.TimeUnit = "hours";
  record.Names = { "A", "B", "C" };
  record.Positions = multiscale::Points::Zero(3, 3);
  record.Positions.row(0) << 0, 30, 80;

  const multiscale::Result result = multiscale::Fit(record);
  if (!result.Summary.HasModel())
  {
    std::cerr << result.Summary.Reason << "\n";
    return 1;
  }
  for (const multiscale::EdgeReport& edge : multiscale::Describe(result.Model).LocalEdges)
  {
    std::cout << record.Names[edge.Source] << " to " << record.Names[edge.Target] << ": "
              << std::lround(edge.Delay) << " hours\n";
  }
}
