// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Respond/Respond.h"

#include "Solver/Core/Error.h"
#include "Solver/Field/SourceModel.h"
#include "Solver/Hierarchy/Innovations.h"
#include "Solver/Model/Validation.h"
#include "Solver/Report/Units.h"
#include "Solver/Respond/DirectPaths.h"
#include "Solver/Respond/Release.h"
#include "Solver/Respond/Replicate.h"

#include <algorithm>
#include <cmath>

namespace multiscale
{
namespace
{

// Sites that follow their components at once, in a model whose components are only a coarse view.
Network ComponentView(const Model& model)
{
  const auto sites = static_cast<int>(model.Names.size());
  Network network = model.Global;
  network.Nodes.insert(network.Nodes.begin(), sites, Node{});
  for (Edge& edge : network.Edges)
  {
    edge.Source += sites;
    edge.Target += sites;
  }
  for (int component = 0; component < model.Membership.cols(); ++component)
  {
    for (int site = 0; site < sites; ++site)
    {
      if (const double weight = model.Membership(site, component); weight != 0)
      {
        Edge& edge = network.Edges.emplace_back();
        edge.Source = sites + component;
        edge.Target = site;
        edge.Kernel = Vector::Constant(1, weight);
      }
    }
  }
  return network;
}

void CheckSource(const Model& model, const ResponseOptions& options)
{
  const bool atSite = options.At == SourceKind::Site;
  const auto count = static_cast<int>(atSite ? model.Names.size() : model.Global.Nodes.size());
  if (count == 0)
  {
    throw Error("This model has no components. Release at a site, or fit with another method.");
  }
  if (options.Source < 0 || options.Source >= count)
  {
    throw Error("There is no ", atSite ? "site " : "component ", options.Source,
      ". Choose one from 0 to ", count - 1, ".");
  }
}

void CheckRelease(const ResponseOptions& options, Index longest)
{
  if (options.Horizon < 0 || options.Horizon > longest)
  {
    throw Error("Horizon is ", options.Horizon, ". For this model it must lie between 1 and ",
      longest, " steps, or be 0 to choose it.");
  }
  if (!(options.BandLevel >= 0 && options.BandLevel < 1))
  {
    throw Error("BandLevel is ", options.BandLevel,
      ". It must be at least 0 and less than 1, such ", "as 0.9 for bands of 90%.");
  }
  if (!(std::isfinite(options.Size) && options.Size > 0))
  {
    throw Error("ReleaseSize is ", options.Size, ". It must be a positive number.");
  }
  if (options.Shape >= ReleaseShape::Pulse &&
    !(std::isfinite(options.Length) && options.Length >= 0))
  {
    throw Error("ReleaseLength is ", options.Length, ". It must be a time of 0 or more.");
  }
  constexpr double mostRetardation = 1e6;
  if (!(options.Retardation >= 1 / mostRetardation && options.Retardation <= mostRetardation))
  {
    throw Error("Retardation is ", options.Retardation,
      ". It must be a positive factor of up to a "
      "million, and is 1 for a substance that moves like the one measured.");
  }
  if (!(options.HalfLife >= 0))
  {
    throw Error(
      "HalfLife is ", options.HalfLife, ". It must be a positive time, or 0 for no decay.");
  }
  if (options.Shape == ReleaseShape::Mass && options.At == SourceKind::Component)
  {
    throw Error("A component has no discharge to take up a mass. Release it at a site, or set "
                "Release to Concentration.");
  }
}

// A retarded substance goes through the same motions on a slower clock.
double StepOf(const Model& model, const ResponseOptions& options)
{
  return model.TimeStep * options.Retardation;
}

// Sets how long the release lasts, and gives what an input of one stands for.
double Schedule(const ResponseOptions& options, double timeStep, Release& release)
{
  constexpr double forGood = std::numeric_limits<double>::infinity();
  constexpr double instant = 1e-6;
  const double steps = options.Length / timeStep;
  release.Held = options.Shape >= ReleaseShape::Concentration;
  switch (options.Shape)
  {
    case ReleaseShape::Step:
      release.Steps = forGood;
      return options.Size;
    case ReleaseShape::Pulse:
      release.Steps = std::max(steps, 1.0);
      return options.Size / release.Steps;
    case ReleaseShape::Concentration:
      release.Steps = steps > 0 ? std::max(steps, instant) : forGood;
      return options.Size * (steps > 0 ? std::min(steps, 1.0) : 1);
    case ReleaseShape::Mass:
      release.Steps = std::max(steps, instant);
      return options.Size / std::max(options.Length, timeStep);
    default:
      return options.Size;
  }
}

// The given one; else the water that diluted a logged release in that well; else missing.
double DischargeAt(const Model& model, const ResponseOptions& options, int site)
{
  const double given = site < options.Discharge.size() ? options.Discharge[site] : Missing;
  if (std::isfinite(given) && given > 0)
  {
    return given;
  }
  const SourceModel* sources = model.Sources.get();
  const int source = sources ? sources->SourceAt(site) : -1;
  return source < 0 ? Missing
                    : sources->Sources[source].MassPerValue / (sources->Unit * sources->Step);
}

// A question in the user's terms as one about the standardised network, and the way back.
class Translation
{
public:
  Translation(const Model& model, const ResponseOptions& options)
    : Fitted(model)
    , UpstreamOfComponent(
        options.At == SourceKind::Component && options.Direction == FlowDirection::Upstream)
  {
    const bool atSite = options.At == SourceKind::Site;
    const auto sites = static_cast<int>(model.Names.size());
    Vector units(sites + (atSite ? 0 : model.Membership.cols()));
    units << SiteUnits(model), ComponentUnits(model).head(units.size() - sites);

    Release& release = this->Standardised;
    release.LongestHorizon = std::min<Index>(MaximumHorizon, MaximumResponseValues / units.size());
    CheckSource(model, options);
    CheckRelease(options, release.LongestHorizon);
    release.Node = options.Source + (atSite ? 0 : sites);
    release.Direction = options.Direction;
    release.Horizon = options.Horizon;
    release.Observed = units.size();
    const double timeStep = StepOf(model, options);
    release.KeptPerStep = options.HalfLife > 0 ? std::exp2(-timeStep / options.HalfLife) : 1;
    const double rate = Schedule(options, timeStep, release);
    const Vector ratio = units / units[release.Node];
    this->Factors =
      rate * (options.Direction == FlowDirection::Upstream ? ratio.cwiseInverse() : ratio);
    for (int site = 0; options.Shape == ReleaseShape::Mass && site < sites; ++site)
    {
      this->Factors[site] /= DischargeAt(model, options, this->SourceOf(site));
    }
  }

  void ToUsersUnits(Matrix& curves) const
  {
    for (int column = 0; column < curves.cols(); ++column)
    {
      if (!std::isnan(this->Factors[column]))
      {
        curves.col(column) *= this->Factors[column];
      }
      else if (!curves.col(column).isZero(0))
      {
        throw Error("A mass needs the water that dilutes it, and site '",
          this->Fitted.Names[this->SourceOf(column)],
          "' has no positive discharge. Add a column "
          "of discharges to the sites table and choose it as Discharge, or set Release to "
          "Concentration.");
      }
    }
    // The sources are then components, and each site shows the curve of its own.
    const auto sites = static_cast<Index>(this->Fitted.Names.size());
    for (Index site = 0; this->UpstreamOfComponent && site < sites; ++site)
    {
      curves.col(site).setZero();
      if (const int component = this->Fitted.Component[site]; component >= 0)
      {
        curves.col(site) = curves.col(sites + component);
      }
    }
  }

  Release Standardised;

private:
  // Where the release behind a column's curve is.
  int SourceOf(int column) const
  {
    return this->Standardised.Direction == FlowDirection::Upstream ? column
                                                                   : this->Standardised.Node;
  }

  const Model& Fitted;
  bool UpstreamOfComponent;
  Vector Factors;
};

} // namespace

Responder::Responder(Model model)
  : Fitted(std::move(model))
{
  Validate(this->Fitted);
}

const Network& Responder::NetworkFor(SourceKind kind)
{
  const Model& model = this->Fitted;
  if (kind == SourceKind::Site && !model.ComponentsDriveSites)
  {
    return model.Local;
  }
  if (!this->BothScales)
  {
    this->BothScales = model.ComponentsDriveSites ? InnovationsForm(model) : ComponentView(model);
  }
  return *this->BothScales;
}

const Network& Responder::NetworkFor(const ResponseOptions& options, bool withReplicates)
{
  this->Direct = options.At == SourceKind::Site
    ? DirectPaths(this->Fitted, options.Source, options.Direction, withReplicates)
    : std::nullopt;
  return this->Direct ? *this->Direct : this->NetworkFor(options.At);
}

int Responder::WidestReach()
{
  const Network& network = this->NetworkFor(SourceKind::Site);
  const auto nodes = static_cast<Index>(network.Nodes.size());
  const auto sites = static_cast<Index>(this->Fitted.Names.size());

  // Each edge gets its share of its target. The shares add up to less than one, so the sums along
  // all paths converge, whatever the model.
  std::vector<double> gains;
  Vector inflow = Vector::Zero(nodes);
  for (const Edge& edge : network.Edges)
  {
    const double kept = 1 - network.Nodes[edge.Target].OwnLags.sum();
    gains.push_back(std::abs(edge.Kernel.sum()) / std::max(kept, 0.01));
    inflow[edge.Target] += gains.back();
  }
  const Vector share = (inflow / 0.99).cwiseMax(1).cwiseInverse();

  constexpr int longestPath = 64;
  Vector reach = Vector::Zero(nodes);
  for (int length = 0; length < longestPath; ++length)
  {
    reach.head(sites).array() += 1;
    const Vector worth = share.cwiseProduct(reach);
    reach.setZero();
    for (std::size_t edge = 0; edge < gains.size(); ++edge)
    {
      reach[network.Edges[edge].Source] += gains[edge] * worth[network.Edges[edge].Target];
    }
  }
  return static_cast<int>(std::max_element(reach.begin(), reach.begin() + sites) - reach.begin());
}

Response Responder::Respond(const ResponseOptions& options, Monitor* monitor)
{
  const Translation translation(this->Fitted, options);
  Monitor silent;
  Response response =
    Follow(this->NetworkFor(options, false), translation.Standardised, monitor ? *monitor : silent);
  translation.ToUsersUnits(response.Curves);
  response.TimeStep = StepOf(this->Fitted, options);
  this->AddBands(options, response, monitor);
  return response;
}

void Responder::AddBands(const ResponseOptions& options, Response& response, Monitor* monitor)
{
  const Translation translation(this->Fitted, options);
  const Network& network = this->NetworkFor(options, options.BandLevel > 0);
  if (options.BandLevel == 0 || CountReplicates(network) == 0)
  {
    return;
  }
  Monitor silent;
  FollowReplicates(
    network, translation.Standardised, options.BandLevel, response, monitor ? *monitor : silent);
  translation.ToUsersUnits(response.Lower);
  translation.ToUsersUnits(response.Upper);
  // A component whose memberships are negative has a negative unit.
  for (Index column = 0; column < response.Lower.cols(); ++column)
  {
    if (response.Lower.col(column).sum() > response.Upper.col(column).sum())
    {
      response.Lower.col(column).swap(response.Upper.col(column));
    }
  }
  // Replicates that each shift a peak all lie below it.
  response.Lower = response.Lower.cwiseMin(response.Curves);
  response.Upper = response.Upper.cwiseMax(response.Curves);
}

} // namespace multiscale
