// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Simulate/Aquifer.h"

#include "Solver/Core/Error.h"
#include "Solver/Parallel/Parallel.h"
#include "Solver/Prepare/Limits.h"
#include "Solver/Report/Bands.h"
#include "Solver/Simulate/Streams.h"
#include "Solver/Simulate/Tracer.h"
#include "Solver/Statistics/Quantile.h"

#include <algorithm>
#include <atomic>
#include <cmath>

namespace multiscale
{
namespace
{

constexpr double BoundaryPressure = 100;

// The steps after which a fluctuation of the pressures is forgotten.
constexpr double PressureMemory = 50;

// The histories of the pressures behind a true response. With 39, the second lowest and the second
// highest bound a band of 90%.
constexpr Index Histories = 39;

constexpr int MostSites = 100'000;

void RequireRange(const char* name, double value, double low, double high)
{
  if (!(value >= low && value <= high))
  {
    throw Error(name, " is ", value, ". It must lie between ", low, " and ", high, ".");
  }
}

// The mean pressures, then on each side a rise, a tilt and a bend, which share the variance
// equally.
std::vector<Loading> Loadings(Index height, double fluctuation)
{
  constexpr int shapes = 3;
  const Vector none = Vector::Zero(height);
  const Vector mean = Vector::Constant(height, BoundaryPressure);
  std::vector<Loading> loadings{ { mean, -mean } };
  const Eigen::ArrayXd angle = Eigen::ArrayXd::LinSpaced(height, 0.5, height - 0.5) * Pi / height;
  for (int shape = 0; shape < shapes; ++shape)
  {
    Vector profile = (shape * angle).cos();
    profile *= fluctuation * BoundaryPressure * std::sqrt(height / profile.squaredNorm() / shapes);
    loadings.push_back({ profile, none });
    loadings.push_back({ none, profile });
  }
  return loadings;
}

// The flow under pressures whose fluctuations are stationary autoregressions of order one.
class FluctuatingFlow
{
public:
  FluctuatingFlow(const std::vector<Flow>& flows, RandomEngine& random)
    : Flows(flows)
    , Random(random)
    , Weights(flows.size())
  {
    for (float& weight : this->Weights)
    {
      weight = this->Normal(random);
    }
  }

  const Flow& Next()
  {
    const auto kept = static_cast<float>(std::exp(-1 / PressureMemory));
    this->Current = this->Flows.front();
    for (std::size_t way = 1; way < this->Flows.size(); ++way)
    {
      float& weight = this->Weights[way];
      weight = kept * weight + std::sqrt(1 - kept * kept) * this->Normal(this->Random);
      this->Current.AlongX += weight * this->Flows[way].AlongX;
      this->Current.AlongY += weight * this->Flows[way].AlongY;
    }
    return this->Current;
  }

private:
  const std::vector<Flow>& Flows;
  RandomEngine& Random;
  std::normal_distribution<float> Normal;
  std::vector<float> Weights;
  Flow Current;
};

} // namespace

void Validate(const SimulationOptions& options)
{
  RequireRange("NumberOfSites", options.Sites, 2, MostSites);
  RequireRange("NumberOfSteps", options.Steps, 2, MaximumSteps);
  if (options.HasFewSources())
  {
    RequireRange("NumberOfReleases", options.Releases, 1, options.Sites);
    RequireRange("ReleaseDuration", options.ReleaseDuration, 1, options.Steps);
  }
  RequireRange("NumberOfInjectors", options.Injectors, 0, options.Sites);
  RequireRange("ChannelSpeed", options.ChannelSpeed, 0.001, 10);
  RequireRange("PermeabilityContrast", options.Contrast, 1, 1e6);
  RequireRange("Diffusivity", options.Diffusivity, 0, 10);
  RequireRange("Dispersivity", options.Dispersivity, 0.5, 10);
  RequireRange("PressureFluctuation", options.Fluctuation, 0, 1);
  RequireRange("MeasurementNoise", options.Noise, 0, 10);
  RequireRoom(options.Steps, options.Sites);
}

std::pair<Index, Index> GridSize(const SimulationOptions& options)
{
  // The paper's 275 sites get 80 by 50 cells, and so do the 40 wells of a slug test.
  const double usual = options.HasFewSources() ? 40 : 275;
  const double size = std::max(std::sqrt(std::clamp(options.Sites, 0, MostSites) / usual), 0.3);
  return { std::lround(80 * size), std::lround(50 * size) };
}

Aquifer::Aquifer(const SimulationOptions& options)
  : Options(options)
{
  Validate(options);
  const auto [width, height] = GridSize(options);
  constexpr double bytesPerCell = 1000;
  RequireMemory(bytesPerCell * static_cast<double>(width * height), "The aquifer's grid");

  RandomEngine random = RandomStream(options.Seed, streams::Geology);
  this->ChannelCells = DrawChannels(width, height, random);
  this->Permeabilities = DrawPermeability(this->ChannelCells, options.Contrast, random);
  this->SiteCells =
    DrawSites(this->ChannelCells, options.Sites, options.HasFewSources() ? 0.85 : 0.45, random);
  this->Flows = SolveDarcy(this->Permeabilities, Loadings(height, options.Fluctuation));
  this->ScaleToSpeed(options.ChannelSpeed);
}

void Aquifer::ScaleToSpeed(double speed)
{
  const Flow& mean = this->MeanFlow();
  const Field speeds = this->ChannelCells.select(
    (mean.VelocityX().square() + mean.VelocityY().square()).sqrt(), static_cast<float>(Missing));
  const auto factor = static_cast<float>(speed / Median(speeds.reshaped()));
  this->Permeabilities *= factor;
  for (Flow& flow : this->Flows)
  {
    flow.AlongX *= factor;
    flow.AlongY *= factor;
  }
}

Points Aquifer::SitePositions() const
{
  Points positions(3, this->SiteCells.size());
  for (Index site = 0; site < positions.cols(); ++site)
  {
    positions.col(site) << this->SiteCells[site].X + 0.5, this->SiteCells[site].Y + 0.5, 0;
  }
  return positions;
}

int Aquifer::FirstSiteInChannel() const
{
  const auto first = std::find_if(this->SiteCells.begin(), this->SiteCells.end(),
    [&](const Cell& cell) { return this->ChannelCells(cell.X, cell.Y); });
  return first == this->SiteCells.end() ? 0 : static_cast<int>(first - this->SiteCells.begin());
}

Points Aquifer::CellVelocities() const
{
  Points velocities = Points::Zero(3, this->Permeabilities.size());
  velocities.row(0) = this->MeanFlow().VelocityX().reshaped().cast<double>();
  velocities.row(1) = this->MeanFlow().VelocityY().reshaped().cast<double>();
  return velocities;
}

Points Aquifer::SiteVelocities() const
{
  const Points cells = this->CellVelocities();
  Points velocities(3, this->SiteCells.size());
  for (Index site = 0; site < velocities.cols(); ++site)
  {
    const auto [x, y] = this->SiteCells[site];
    velocities.col(site) = cells.col(x + y * this->Permeabilities.rows());
  }
  return velocities;
}

RowMatrix Aquifer::Run(
  Index steps, const Injector& inject, RandomEngine* pressures, Monitor* monitor) const
{
  Tracer tracer(this->MeanFlow(), this->Options.Diffusivity, this->Options.Dispersivity);
  std::optional<FluctuatingFlow> flow;
  if (pressures && this->Options.Fluctuation > 0)
  {
    flow.emplace(this->Flows, *pressures);
  }
  RowMatrix values(steps, this->SiteCells.size());
  for (Index step = 0; step < steps; ++step)
  {
    values.row(step).setZero();
    inject(step, values.row(step));
    for (Index site = 0; site < values.cols(); ++site)
    {
      float& concentration = tracer.At(this->SiteCells[site]);
      concentration += static_cast<float>(values(step, site));
      values(step, site) = concentration;
    }
    if (flow)
    {
      tracer.SetFlow(flow->Next());
    }
    tracer.Step();
    if (monitor && step % 64 == 0)
    {
      monitor->Advance(static_cast<double>(step) / steps);
    }
  }
  return values;
}

Aquifer::Injector Aquifer::Impulse(int site, Index horizon) const
{
  RequireRange("The source site's number", site, 0, this->Options.Sites - 1);
  RequireRange("Horizon", horizon, 1, MaximumHorizon);
  return [site](Index step, Eigen::Ref<Eigen::RowVectorXd> amounts)
  { amounts[site] = step == 0 ? 1 : 0; };
}

Matrix Aquifer::MeanFlowResponse(int site, Index horizon) const
{
  return this->Run(horizon, this->Impulse(site, horizon), nullptr);
}

Response Aquifer::TrueResponse(int site, Index horizon, Monitor* monitor) const
{
  const Injector impulse = this->Impulse(site, horizon);
  const Index sites = this->Options.Sites;
  RequireRoom(horizon, sites, Histories * sizeof(float));
  std::vector<Series> runs(Histories);
  std::atomic<int> done{ 0 };
  ParallelFor(Histories,
    [&](Index history)
    {
      RandomEngine random = RandomStream(this->Options.Seed, streams::FirstHistory + history);
      runs[history] = this->Run(horizon, impulse, &random).cast<float>();
      if (monitor)
      {
        monitor->Advance(static_cast<double>(++done) / Histories);
      }
    });

  Response response{ Matrix::Zero(horizon, sites), Matrix(horizon, sites), Matrix(horizon, sites) };
  for (Index column = 0; column < sites; ++column)
  {
    Band band(horizon, Histories, 0.9);
    for (const Series& run : runs)
    {
      response.Curves.col(column) += run.col(column).cast<double>() / Histories;
      band.Add(run.col(column));
    }
    band.Finish(response.Lower.col(column), response.Upper.col(column));
  }
  return response;
}

} // namespace multiscale
