// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/Search/Link.h"

#include "Solver/Parallel/Distribute.h"

#include <algorithm>
#include <cmath>

namespace multiscale
{

std::vector<Link> DriverTerms::AsLinks() const
{
  std::vector<Link> links;
  links.reserve(this->Sources.size());
  for (const int source : this->Sources)
  {
    links.push_back({ source, {}, this->Kernels * this->Weights.col(links.size()), 1 });
  }
  return links;
}

const Link* TargetFit::LinkFrom(int source) const
{
  const auto link = std::find_if(
    this->Links.begin(), this->Links.end(), [&](const Link& one) { return one.Source == source; });
  return link == this->Links.end() ? nullptr : &*link;
}

void TargetFit::LowerOdds(int source, double amount)
{
  const Index place = PlaceOf(source, this->Candidates);
  double logOdds = -std::log(1 / (this->Probability(place) + 1e-30) - 1 + 1e-6);
  for (Link& link : this->Links)
  {
    if (link.Source == source)
    {
      logOdds = link.Required ? RequiredLogOdds + amount : link.LogOdds;
      link.LogOdds -= amount;
    }
  }
  const auto probability = [](double odds) { return 1 / (1 + std::exp(-std::max(odds, -100.0))); };
  const double kept = probability(logOdds - amount) / probability(logOdds);
  this->Probability(place) *= kept;
  this->MeanKernels.col(place) *= kept;
}

void ShareFits(const Holdings& held, Index columns, std::vector<TargetFit>& fits)
{
  const auto first = std::make_move_iterator(fits.begin() + held.First());
  std::vector<TargetFit> own(first, first + columns);
  fits.clear();
  fits = Join(held, std::move(own));
}

Index PlaceOf(int site, const std::vector<int>& sites)
{
  const auto place = std::find(sites.begin(), sites.end(), site);
  return place == sites.end() ? -1 : place - sites.begin();
}

std::vector<int> Neighbourhood(int target, const TargetFit& fit, const std::vector<int>& shared)
{
  return Joined(Joined(fit.Candidates, shared), { target });
}

std::vector<int> Sources(const std::vector<TargetFit>& fits, Index first, Index count)
{
  std::vector<int> sources;
  for (Index target = first; target < first + count; ++target)
  {
    for (const Link& link : fits[target].Links)
    {
      sources.push_back(link.Source);
    }
  }
  return sources;
}

Signal NoiseOf(const SiteSeries& values, int target, const std::vector<Link>& links)
{
  Signal noise = values[target];
  for (const Link& link : links)
  {
    AddFiltered(values[link.Source], -link.Gain * link.Kernel, noise);
  }
  return noise;
}

Node NodeOf(const Whitener& noise)
{
  Node node;
  node.NoiseLags = -noise.Taps.tail(noise.Taps.size() - 1).cast<double>();
  node.InnovationVariance = noise.Variance;
  return node;
}

} // namespace multiscale
