// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/Sources/Explanation.h"

#include "Solver/Parallel/Parallel.h"
#include "Solver/Statistics/Quantile.h"
#include "Solver/Transport/Sources/Flow/FieldProblem.h"
#include "Solver/Transport/Sources/Flow/Histories.h"

#include <algorithm>
#include <cmath>

namespace multiscale
{
namespace
{

/// A site is tried against so many sources, the nearest.
constexpr std::size_t MostCandidates = 40;

/// Without a field, the second round knows the usual speed, and later ones would learn nothing new.
constexpr int FreshRoundsWithoutField = 2;

/// The chi-square that a curve is worth in a field. It doubles each round, so that the field shares
/// the peaks among the sources before the details of their shapes do.
constexpr double FirstEvidence = 100;
constexpr double LastEvidence = 2000;

/// Once the feeds are found, a curve that still fits badly may count for as little as this.
constexpr double LeastEvidenceLater = 50;

/// A background is known to this share of its curve's level at best. A further one may go so many
/// times its deviation, which gives the prior a heavy tail.
constexpr double LeastBackgroundScatter = 0.05;
constexpr double BackgroundReach = 3;

} // namespace

Explanation::Explanation(const Observations& observed, const NeighbourLinks& links)
  : Observed(&observed)
  , Links(&links)
{
}

void Explanation::Add(Source source)
{
  this->Inputs.push_back(this->Observed->InputOf(source.Values, source.First));
  this->Sources.push_back(std::move(source));
}

int Explanation::SourceAt(int site) const
{
  return SourceAmong(this->Sources, site);
}

std::vector<Expectation> Explanation::Candidates(int site) const
{
  const int own = this->SourceAt(site);
  std::vector<int> near;
  for (int source = 0; source < static_cast<int>(this->Sources.size()); ++source)
  {
    if (source != own && (own < 0 || this->Sources[own].Known != Source::Kind::Named))
    {
      near.push_back(source);
    }
  }
  const auto distance = [&](int source)
  { return (this->Sources[source].Place - this->Observed->Places.col(site)).head<2>().norm(); };
  std::stable_sort(
    near.begin(), near.end(), [&](int a, int b) { return distance(a) < distance(b); });
  near.resize(std::min(near.size(), MostCandidates));

  std::vector<Expectation> candidates;
  for (const int item : near)
  {
    const Source& source = this->Sources[item];
    Expectation& prior = candidates.emplace_back(this->Flow ? this->Flow->Expect(source, site)
        : source.Known == Source::Kind::Sampled ? this->Links->ExpectOfWell(source.Site, site)
                                                : this->Links->Expect(source.Place, site));
    prior.Source = item;
    if (!this->Flow)
    {
      prior.Typical.Delay /= this->Haste;
      // The user expects a named source to feed the others.
      prior.Typical.Gain = source.Known == Source::Kind::Named ? 1.0 / this->Sources.size() : 0;
    }
  }
  return candidates;
}

void Explanation::RunUntil(int rounds, Monitor& monitor)
{
  for (; this->Round < rounds && !(this->Round > 0 && monitor.ShouldFinish()); ++this->Round)
  {
    this->FitCurves(this->Round < (this->Flow ? FreshRounds : FreshRoundsWithoutField), monitor);
    if (this->Flow)
    {
      const Vector earlier = this->Flow->Refit(this->Sources, this->Fits, monitor);
      for (int source = 0; source < earlier.size(); ++source)
      {
        this->BeginEarlier(source, earlier(source));
      }
    }
    else
    {
      this->RefitHaste();
    }
    this->RefitInputs();
    this->TieBackgrounds();
  }
}

void Explanation::FitCurves(bool afresh, Monitor& monitor)
{
  for (int site = this->Fits.size(); site < this->Observed->Count(); ++site)
  {
    const auto well = this->Wells.find(site);
    const bool logged = well != this->Wells.end();
    this->Fits.emplace_back(logged ? well->second->Rest : this->Observed->Curves[site],
      !logged && this->SourceAt(site) >= 0);
  }
  ParallelFor(this->Fits.size(),
    [&](Index site)
    {
      // How many rounds there will be is not known.
      monitor.Advance(this->Round / (this->Round + 4.0));
      CurveFit& fit = this->Fits[site];
      if (this->Flow)
      {
        fit.MostEvidence = std::min(std::ldexp(FirstEvidence, this->Round), LastEvidence);
        fit.LeastEvidence = afresh ? 2 * FirstEvidence : LeastEvidenceLater;
      }
      const std::vector<Expectation> candidates = this->Candidates(site);
      if (afresh)
      {
        fit.Restart(this->Inputs, candidates);
      }
      else
      {
        fit.Expect(this->Inputs, candidates);
        fit.Refine(this->Inputs, 2);
        fit.Extend(this->Inputs, candidates);
      }
      if (!this->Flow)
      {
        fit.Revise(this->Inputs, candidates);
      }
      fit.Reweigh();
      fit.Refine(this->Inputs, this->Flow ? 3 : 10);
    });
}

void Explanation::Finish(Monitor& monitor)
{
  this->FitCurves(false, monitor);
  ParallelFor(this->Fits.size(),
    [&](Index site)
    {
      monitor.Advance(1);
      CurveFit& fit = this->Fits[site];
      if (fit.Feeds.size() == 1)
      {
        // What one source leaves of a curve may be all tail, so it must pass for neither error nor
        // outliers.
        fit.LeastEvidence = CurveFit::EvidenceInSearch;
        fit.OutlierShare = 0.02;
        fit.Reweigh();
        fit.Refine(this->Inputs, 4);
      }
      fit.OfferTails(this->Inputs);
      // The intervals rest on these weights, so they must be what the residuals earn.
      fit.LeastEvidence = 0;
      fit.Reweigh();
      fit.Refine(this->Inputs, this->Flow ? 1 : 8);
    });
}

void Explanation::BeginEarlier(int source, double steps)
{
  this->Sources[source].First -= std::lround(steps);
  for (CurveFit& fit : this->Fits)
  {
    for (Feed& feed : fit.Feeds)
    {
      feed.Way = feed.Prior.Source == source ? Prolonged(feed.Way, steps) : feed.Way;
    }
  }
}

void Explanation::RefitHaste()
{
  std::vector<double> ratios;
  for (const CurveFit& fit : this->Fits)
  {
    const auto best = std::max_element(fit.Feeds.begin(), fit.Feeds.end(),
      [](const Feed& a, const Feed& b) { return a.Evidence < b.Evidence; });
    if (best != fit.Feeds.end())
    {
      ratios.push_back(best->Prior.Typical.Delay / best->Way.Delay);
    }
  }
  this->Haste *= ratios.empty() ? 1 : Median(ratios);
}

void Explanation::RefitInputs()
{
  const Index last = this->Observed->LastStep();
  FitHistories(this->Sources, this->Fits, this->Inputs, last);
  ParallelFor(this->Sources.size(),
    [&](Index item)
    {
      Source& source = this->Sources[item];
      if (source.Site >= 0)
      {
        const CurveFit& fit = this->Fits[source.Site];
        const Eigen::ArrayXd inflow = fit.Fitted - fit.Background;
        if (source.Known == Source::Kind::Logged)
        {
          this->Wells.at(source.Site)->Refit(inflow, source);
        }
        else
        {
          source.Values = fit.Data->OnSteps(fit.Data->Values - inflow, last);
        }
      }
      this->Inputs[item] = this->Observed->InputOf(source.Values, source.First);
    });
}

/// Wells in one aquifer share the level of clean water, so a steady plume tells a gain. Loggers
/// with offsets of their own do not, so the record sets how far the backgrounds scatter.
void Explanation::TieBackgrounds()
{
  const auto level = [](const CurveFit& fit)
  { return std::abs(fit.Data->Values.mean()) + fit.Data->Noise; };
  std::vector<double> shares;
  for (const CurveFit& fit : this->Fits)
  {
    if (!fit.HasOwnInput && !fit.Feeds.empty() && !this->Observed->HaveCleanWater)
    {
      shares.push_back(std::abs(fit.Background) / level(fit));
    }
  }
  const double scatter = std::max(Quantile(shares, 2.0 / 3), LeastBackgroundScatter);
  for (CurveFit& fit : this->Fits)
  {
    // A curve that comes down to clean water, as its inputs do, shows its background.
    double unseen = std::abs(fit.Data->Low);
    for (const Feed& feed : fit.Feeds)
    {
      unseen += feed.Way.Gain * std::abs(this->Sources[feed.Prior.Source].Values.minCoeff());
    }
    const double expected = std::hypot(scatter * level(fit), fit.Background / BackgroundReach);
    fit.BackgroundDeviation = fit.HasOwnInput
      ? fit.BackgroundDeviation
      : std::hypot(fit.Data->Noise, std::min(unseen, expected));
  }
}

double Explanation::ShareLeft() const
{
  std::vector<double> shares;
  for (const CurveFit& fit : this->Fits)
  {
    if (fit.Data->HasSignal && !fit.HasOwnInput)
    {
      shares.push_back(fit.Data->ShareLeft(fit.Residuals()));
    }
  }
  return shares.empty() ? 1 : Median(shares);
}

} // namespace multiscale
