// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/Search/KernelSearch.h"

#include "Solver/Transport/Search/ShapeRefinement.h"

#include <algorithm>
#include <cmath>

namespace multiscale
{
namespace
{

constexpr int MostLinks = 12;
constexpr int MostSweeps = 3;

/// The odds of the candidates and, last, of none, in proportion.
Eigen::ArrayXf RelativeOdds(const LinkSet::Scan& scan)
{
  Eigen::ArrayXf odds = Eigen::ArrayXf::Zero(scan.LogOdds.size() + 1);
  odds.head(scan.LogOdds.size()) = scan.LogOdds;
  return (odds - odds.maxCoeff()).max(-50).exp();
}

/// The link whose kernel is the posterior mean.
Link Propose(
  const LinkSet& set, const LinkSet::Solution& others, const LinkSet::Scan& scan, int candidate)
{
  Link link;
  Index likeliest = 0;
  scan.ShapeShare.col(candidate).maxCoeff(&likeliest);
  link.Shape = set.Grid.Shapes[likeliest];
  link.Kernel = set.MeanKernel(scan, candidate);
  link.Kernel = (link.Kernel.array() > 1e-3F * link.Kernel.maxCoeff()).select(link.Kernel, 0);
  link.Kernel =
    link.Kernel.sum() > 0 ? link.Kernel / link.Kernel.sum() : set.Grid.Kernel(link.Shape);
  link.Evidence = set.Evidence(others, candidate, link.Kernel);
  link.LogOdds = scan.LogOdds(candidate);
  link.Share = 1 / (scan.LogOdds - scan.LogOdds(candidate)).max(-50).exp().sum();
  return link;
}

/// Fills `slot`, which may be a new one, with the best link given the others, or drops it. Returns
/// whether the set of sources changed.
bool Revisit(LinkSet& set, Index slot)
{
  const bool filled = slot < set.Size();
  const LinkSet::Solution others = set.SolveWithout(slot);
  const LinkSet::Scan scan = set.ScanGiven(others);
  int best = 0;
  // The margin keeps a doubtful link from coming and going.
  if (!(scan.LogOdds.maxCoeff(&best) > (filled ? -0.3 : 0)))
  {
    if (filled)
    {
      set.Erase(slot);
    }
    return filled;
  }
  Link link = Propose(set, others, scan, best);
  const bool sameSource = filled && set[slot].Candidate == best;
  Link kept = link;
  if (sameSource)
  {
    kept.Shape = set[slot].Link.Shape;
    kept.Kernel = set[slot].Link.Kernel;
  }
  if (link.Evidence > SharpEvidence)
  {
    kept.Evidence = set.Evidence(others, best, kept.Kernel);
    link = kept.Evidence > link.Evidence ? kept : link;
    RefineShape(set, others, best, link);
  }
  const double change = (link.Kernel - kept.Kernel).squaredNorm() / kept.Kernel.squaredNorm();
  if (sameSource && change * link.Evidence < 0.1)
  {
    set.Rescore(slot, kept);
    return false;
  }
  set.Put(slot, best, link);
  set.UpdateVariance();
  return !sameSource;
}

/// Adds the mean kernels of the models in which the open slot goes to each candidate with the
/// probability `shares`, and else stays empty.
void AddMeanModel(const LinkSet& set, const LinkSet::Solution& others, const LinkSet::Scan& scan,
  const Eigen::ArrayXf& shares, Eigen::MatrixXf& kernels)
{
  Vector shared = Vector::Zero(others.Gains.size());
  for (Index c = 0; c < shares.size(); ++c)
  {
    if (shares(c) > 0.01)
    {
      const Signal kernel = shares(c) * set.MeanKernel(scan, c);
      kernels.col(c) += kernel;
      for (Index a = 0; a < shared.size(); ++a)
      {
        shared(a) += kernel.dot(others.Terms[a]->LagOverlap.col(c));
      }
    }
  }
  const Vector whitened = others.Whitening.lazyProduct(shared);
  const Vector gains = others.Gains - others.Whitening.transpose().lazyProduct(whitened);
  for (Index a = 0; a < gains.size(); ++a)
  {
    kernels.col(others.Terms[a]->Candidate) += gains(a) * others.Terms[a]->Link.Kernel;
  }
}

/// Adds up how the likeliest model changes, on average, when each of its slots and a new one is
/// left open. Weak links then keep a share of their gain, where a cut would lose all of it.
void Average(const LinkSet& set, const Eigen::MatrixXf& likeliest, TargetFit& fit)
{
  const Index candidates = likeliest.cols();
  fit.MeanKernels = likeliest;
  fit.Probability = Signal::Zero(candidates);
  for (Index slot = 0; slot <= set.Size(); ++slot)
  {
    const bool filled = slot < set.Size();
    if (filled && set[slot].Link.LogOdds > 15 && set[slot].Link.Share > 0.99)
    {
      fit.Probability(set[slot].Candidate) = 1;
      continue;
    }
    const LinkSet::Solution others = set.SolveWithout(slot);
    const LinkSet::Scan scan = set.ScanGiven(others);
    const Eigen::ArrayXf odds = RelativeOdds(scan), own = odds.head(candidates);
    // Several new links may exist together, so they compete only in part.
    const float rivalry = filled ? 1 : 0.3F;
    const Eigen::ArrayXf shares = own / (own + odds(candidates) + rivalry * (own.sum() - own));
    fit.Probability += shares.matrix();
    fit.NullEvidence = scan.NullEvidence;
    AddMeanModel(set, others, scan, shares, fit.MeanKernels);
    fit.MeanKernels -= likeliest;
  }
  fit.MeanKernels = fit.MeanKernels.cwiseMax(0);
  fit.Probability = fit.Probability.cwiseMin(1);
}

/// Stores the links, and returns their kernels times their gains with a column per candidate.
Eigen::MatrixXf StoreLinks(const LinkSet& set, TargetFit& fit)
{
  const LinkSet::Solution all = set.SolveWithout(-1);
  const Vector evidences = set.Evidences(all);
  Eigen::MatrixXf kernels = Eigen::MatrixXf::Zero(set.Grid.Lags + 1, fit.Candidates.size());
  fit.Links.clear();
  for (Index slot = 0; slot < set.Size(); ++slot)
  {
    Link& link = fit.Links.emplace_back(set[slot].Link);
    link.Source = fit.Candidates[set[slot].Candidate];
    // A required link may have nothing to show, but it keeps a kernel.
    link.Gain = std::max(all.Gains(slot), 1e-4);
    link.Evidence = all.Gains(slot) > 0 ? evidences(slot) : 0;
    kernels.col(set[slot].Candidate) = link.Gain * link.Kernel;
  }
  return kernels;
}

} // namespace

void SearchKernels(
  const Regression& regression, const ShapeGrid& grid, const LinkPrior& prior, TargetFit& fit)
{
  if (fit.Candidates.empty())
  {
    return;
  }
  LinkSet set(regression, grid, prior);
  for (const Link& link : fit.Links)
  {
    set.Put(set.Size(), PlaceOf(link.Source, fit.Candidates), link);
  }
  set.UpdateVariance();
  const Index required = (prior.LogOdds.row(0) > RequiredLogOdds / 2).count();
  bool changed = true;
  for (int sweep = 0; sweep < MostSweeps && changed; ++sweep)
  {
    changed = false;
    for (Index slot = set.Size() - 1; slot >= 0; --slot)
    {
      changed |= Revisit(set, slot);
    }
    while (set.Size() < MostLinks + required && Revisit(set, set.Size()))
    {
      changed = true;
    }
  }
  Average(set, StoreLinks(set, fit), fit);
  for (Link& link : fit.Links)
  {
    link.Required = prior.LogOdds(0, PlaceOf(link.Source, fit.Candidates)) > RequiredLogOdds / 2;
  }
}

Eigen::ArrayXf ScreenCandidates(
  const Regression& regression, const ShapeGrid& grid, const LinkPrior& prior)
{
  const LinkSet none(regression, grid, prior);
  return none.ScanGiven(none.SolveWithout(-1)).LogOdds;
}

} // namespace multiscale
