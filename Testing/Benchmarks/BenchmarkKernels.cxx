// SPDX-License-Identifier: BSD-3-Clause
// Sets the hot loops against the machine's own limits, on one thread, for Utilities/benchmark.
// Each line of the output is a name, a tab, and billions of operations or bytes per second.
#include "Solver/Parallel/Parallel.h"
#include "Solver/Respond/Respond.h"
#include "Solver/Statistics/Filtering.h"
#include "Solver/Statistics/LaggedProducts.h"
#include "Testing/Benchmarks/Stopwatch.h"
#include "Testing/Solver/RandomModel.h"

#include <iostream>

namespace multiscale
{
namespace
{

constexpr int Sites = 275;
constexpr int Steps = 12'500;
constexpr int Lags = 60;

// Keeps the compiler from dropping work whose result nothing reads.
volatile double Sink = 0;

template <typename Work>
void PrintRate(const char* name, double amount, Work work)
{
  double best = std::numeric_limits<double>::infinity();
  for (int run = 0; run < 5; ++run)
  {
    best = std::min(best, Seconds([&] { Sink = work(); }));
  }
  std::cout << name << '\t' << amount / best / 1e9 << '\n';
}

void MeasureLimits()
{
  constexpr double size = 1000;
  const Series factor = Series::Random(size, size);
  Series product(factor.rows(), factor.cols());
  PrintRate(
    "product", 2 * size * size * size, [&] { return (product.noalias() = factor * factor)(0); });

  const Vector large = Vector::Ones(50'000'000);
  PrintRate("memory", sizeof(double) * large.size(), [&] { return large.sum(); });
}

void MeasureStatistics()
{
  const Series values = Series::Random(Steps, Sites);
  std::vector<NodePair> pairs;
  for (int first = 0; first < Sites; ++first)
  {
    for (int second = first; second < std::min(first + 64, Sites); ++second)
    {
      pairs.push_back({ first, second });
    }
  }
  // One complex product for every two steps of each pair is the least that spectra can do with.
  PrintRate("covariances", 4.0 * Steps * pairs.size(),
    [&] { return LaggedProducts(values, pairs, Lags)(0); });

  const Signal taps = Signal::Random(Lags);
  PrintRate("filter", 2.0 * Lags * values.size(),
    [&]
    {
      double sum = 0;
      for (const auto column : values.colwise())
      {
        sum += Filter(column, taps)[Lags];
      }
      return sum;
    });
}

// A step that soon reaches all sites, so that no edge is skipped.
void MeasureResponses()
{
  constexpr int edgesPerSite = 10;
  std::vector<double> kernel(Lags, 0.9 / edgesPerSite / Lags);
  kernel[0] = 0;
  Model model = BlankModel(Sites);
  for (int edge = 0; edge < edgesPerSite * Sites; ++edge)
  {
    const int site = edge / edgesPerSite;
    AddEdge(model.Local, site, (site + (1 << edge % edgesPerSite)) % Sites, kernel);
  }
  Responder responder(model);
  ResponseOptions options;
  options.Shape = ReleaseShape::Step;
  options.Horizon = 2000;
  PrintRate("response", 2.0 * Lags * edgesPerSite * Sites * options.Horizon,
    [&] { return responder.Respond(options).Curves(0); });
}

} // namespace
} // namespace multiscale

int main()
{
  multiscale::WithThreads(1,
    []
    {
      multiscale::MeasureLimits();
      multiscale::MeasureStatistics();
      multiscale::MeasureResponses();
    });
}
