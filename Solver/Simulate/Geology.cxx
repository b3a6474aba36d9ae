// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Simulate/Geology.h"

#include "Solver/Core/Error.h"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace multiscale
{
namespace
{

constexpr double ChannelSpacing = 12.5;
constexpr double ChannelWidth = 3;

double Uniform(RandomEngine& random, double low, double high)
{
  return std::uniform_real_distribution<double>(low, high)(random);
}

// A sum of random plane waves: nearly Gaussian, with unit variance and patches of about ten cells.
Field SmoothNoise(Index width, Index height, RandomEngine& random)
{
  constexpr int waves = 48;
  std::normal_distribution<float> wavenumber(0, 0.25F);
  Field noise = Field::Zero(width, height);
  const Eigen::ArrayXf x = Eigen::ArrayXf::LinSpaced(width, 0, static_cast<float>(width - 1));
  for (int wave = 0; wave < waves; ++wave)
  {
    const float alongX = wavenumber(random);
    const float alongY = wavenumber(random);
    const auto phase = static_cast<float>(Uniform(random, 0, 2 * Pi));
    for (Index y = 0; y < height; ++y)
    {
      noise.col(y) += (alongX * x + alongY * static_cast<float>(y) + phase).cos();
    }
  }
  return noise * std::sqrt(2.0F / waves);
}

// A sine at the cells' sides. Its height, length and central phase are near the given ones.
Eigen::ArrayXd Meander(
  Index width, double amplitude, double wavelength, double phase, RandomEngine& random)
{
  amplitude *= Uniform(random, 0.75, 1.2);
  wavelength *= Uniform(random, 0.75, 1.25);
  phase += Uniform(random, -1, 1);
  const Eigen::ArrayXd x = Eigen::ArrayXd::LinSpaced(width + 1, -0.5 * width, 0.5 * width);
  return amplitude * (2 * Pi * x / wavelength + phase).sin();
}

} // namespace

Mask DrawChannels(Index width, Index height, RandomEngine& random)
{
  Mask channels = Mask::Constant(width, height, false);
  const auto top = static_cast<double>(height);
  const long count = std::max(1L, std::lround(top / ChannelSpacing));
  const double phase = Uniform(random, 0, 2 * Pi);
  for (long channel = 0; channel < count; ++channel)
  {
    const double axis = (channel + 0.5) * top / count;
    // Neighbours swing against each other, so that they meet.
    Eigen::ArrayXd line = axis + Meander(width, 5.5, 55, phase + Pi * channel, random);
    line += Meander(width, 1.3, 28, Uniform(random, 0, 2 * Pi), random);
    line = line.max(3).min(top - 3);
    for (Index x = 0; x < width; ++x)
    {
      const double centre = (line[x] + line[x + 1]) / 2;
      const double half = ChannelWidth / 2 * std::hypot(1, line[x + 1] - line[x]);
      const Index first = std::max(0L, std::lround(centre - half));
      const Index end = std::min<Index>(height, std::lround(centre + half));
      channels.row(x).segment(first, end - first).setConstant(true);
    }
  }
  return channels;
}

Field DrawPermeability(const Mask& channels, double contrast, RandomEngine& random)
{
  const Field noise = SmoothNoise(channels.rows(), channels.cols(), random);
  return channels.select((0.2F * noise).exp(), (0.7F * noise).exp() / static_cast<float>(contrast));
}

std::vector<Cell> DrawSites(
  const Mask& channels, int count, double channelShare, RandomEngine& random)
{
  constexpr Index margin = 2;
  std::vector<Cell> candidates;
  for (Index y = margin; y < channels.cols() - margin; ++y)
  {
    for (Index x = margin; x < channels.rows() - margin; ++x)
    {
      candidates.push_back({ x, y });
    }
  }
  std::shuffle(candidates.begin(), candidates.end(), random);

  std::vector<Cell> sites;
  Mask taken = Mask::Constant(channels.rows(), channels.cols(), false);
  const auto fill = [&](bool inChannel, double until)
  {
    for (const Cell& cell : candidates)
    {
      if (static_cast<double>(sites.size()) < until && channels(cell.X, cell.Y) == inChannel &&
        !taken(cell.X, cell.Y))
      {
        sites.push_back(cell);
        taken.block<3, 3>(cell.X - 1, cell.Y - 1).setConstant(true);
      }
    }
  };
  fill(true, channelShare * count);
  fill(false, count);
  fill(true, count);
  if (static_cast<int>(sites.size()) < count)
  {
    throw Error("The aquifer has no room for ", count, " sites. Try another Seed.");
  }
  std::sort(sites.begin(), sites.end(),
    [](const Cell& a, const Cell& b) { return std::tie(a.X, a.Y) < std::tie(b.X, b.Y); });
  return sites;
}

} // namespace multiscale
