// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Core/Monitor.h"
#include "Solver/Model/Model.h"

#include <optional>

namespace multiscale
{

enum class SourceKind
{
  Site,
  Component
};

enum class FlowDirection
{
  Downstream, ///< What every site sees of a release at the chosen one.
  Upstream    ///< What the chosen one sees of a release at every site.
};

enum class ReleaseShape
{
  Impulse, ///< Size at step 0.
  Step,    ///< Size at every step.
  Pulse,   ///< Size in all, spread evenly over Length.

  // The three above are innovations, whose effect depends on the model's step. These two are not.
  Concentration, ///< The source is held at Size for Length, or for good if that is 0.
  Mass           ///< Size is a mass, which the source's discharge takes up over Length.
};

struct ResponseOptions
{
  SourceKind At = SourceKind::Site;

  /// The number of a site or of a component.
  int Source = 0;

  FlowDirection Direction = FlowDirection::Downstream;

  ReleaseShape Shape = ReleaseShape::Impulse;

  /// In units of the signal at the source; or of the signal times a volume, for a Mass.
  double Size = 1;

  /// In the model's time unit.
  double Length = 0;

  /// Per site, the volume that passes in a unit of time. For a Mass, and else it may be empty.
  Vector Discharge;

  /// How many times longer the substance takes than what the record has measured.
  double Retardation = 1;

  /// In the model's time unit, in the water and on the solids alike. Zero stands for no decay.
  double HalfLife = 0;

  /// The number of steps, counting step 0. Zero runs until the response has died away.
  int Horizon = 0;

  /// The share of the bootstrap replicates that the bands hold. Zero computes none.
  double BandLevel = 0.9;
};

/// Curves in the units of the signal, with one row per step. There is one column per site and, for
/// a release in a component, one more per component.
struct Response
{
  Matrix Curves;

  /// Empty without replicates.
  Matrix Lower;
  Matrix Upper;

  /// False where the automatic horizon ended a response that persists.
  bool DiedAway = true;

  /// Between rows: the model's, times the retardation.
  double TimeStep = 1;
};

/// The most steps of a response, and the most steps times sites.
constexpr int MaximumHorizon = 100'000;
constexpr Index MaximumResponseValues = 50'000'000;

/// Answers questions to one model, and keeps what they have in common.
class Responder
{
public:
  /// Throws Error if the model is not valid.
  explicit Responder(Model model);

  const Model& GetModel() const { return this->Fitted; }

  /// The site whose signal makes up the largest part of the others.
  int WidestReach();

  /// Throws Error and Aborted.
  Response Respond(const ResponseOptions& options, Monitor* monitor = nullptr);

  /// Adds the bands to a response that was made with the same options, but for a BandLevel of 0.
  void AddBands(const ResponseOptions& options, Response& response, Monitor* monitor = nullptr);

private:
  /// Its nodes are the sites and then, if it has any, the components.
  const Network& NetworkFor(SourceKind kind);

  /// It may hold for this release alone, and lasts until the next is asked for.
  const Network& NetworkFor(const ResponseOptions& options, bool withReplicates);

  Model Fitted;
  std::optional<Network> Direct;
  std::optional<Network> BothScales;
};

} // namespace multiscale
