// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Field/MapFrame.h"
#include "Solver/Field/Route.h"

#include <string>
#include <vector>

namespace multiscale
{

/// A place where tracer enters, and how much over time.
struct Source
{
  enum class Kind
  {
    Logged,  ///< From the injection log.
    Named,   ///< A site that the user named.
    Sampled, ///< A site whose curve nothing else explains.
    Inferred ///< Upstream of all sites that it reaches, and known only through them.
  };

  std::string Name;
  Kind Known = Kind::Sampled;

  /// The site whose curve holds Values in full, or -1.
  int Site = -1;

  /// On the map. A depth of NaN spans all depths.
  Eigen::Vector3d Place = Eigen::Vector3d::Zero();

  /// An inferred source lies within this distance of Place with 90%. It is infinite if the record
  /// cannot tell, and zero for the other kinds.
  double PlaceRadius = 0;

  /// The concentration there, at the steps from First on.
  Vector Values;
  int First = 0;

  /// Of a logged source: the mass that a value of one stands for in one step.
  double MassPerValue = Missing;

  /// The logarithm of its radius, over that of a release into a well if it is at a site; and that
  /// of a factor on all its gains.
  double LogRadius = 0;
  double LogStrength = 0;

  /// The field's course of a route from here, with this source's radius.
  Route::Course Widened(Route::Course course) const;
};

/// Which of the sources lies at a site, or -1.
int SourceAmong(const std::vector<Source>& sources, int site);

/// A passage with what the record leaves open about it.
struct Connection
{
  Passage Way;

  /// Gain, mean and spread (the rows) in each replicate, over those of Way.
  Eigen::Matrix3Xf Ratios;

  /// The chi-square that the record gives it.
  double Evidence = 0;
};

/// What one site gets from one source.
struct Arrival : Connection
{
  int Source = 0;
};

/// A record as the sum of a few sources, each through its own passage to each site:
///   value = Floor + Unit * (Background + the site's own source + the sum over its arrivals).
/// Sites are those of the record. Times count steps of Step from Start.
struct SourceModel
{
  double Start = 0;
  double Step = 1;
  int Steps = 0;
  double Floor = 0;
  double Unit = 1;

  MapFrame Frame;
  std::vector<Source> Sources;

  /// Per site. Background is missing for one that was left out.
  Points Places;
  Vector Background;
  std::vector<std::vector<Arrival>> Arrivals;

  /// Per site, the root mean square of the residuals, in the units of the record.
  Vector Misfit;

  /// Empty where no field fits, and the arrivals stand alone.
  FlowField Field;

  /// In each replicate (the columns): how the field's parameters differ, and how the logarithms of
  /// a passage's gain, delay and width depart from the field.
  Eigen::MatrixXf FieldReplicates;
  Eigen::Matrix3Xf Departures;

  /// The source at a site, or -1.
  int SourceAt(int site) const { return SourceAmong(this->Sources, site); }
  const Arrival* Find(int source, int site) const;

  /// From a release into the well `from`: as measured if that is a source, else by the field.
  Connection Between(int from, int to, bool withReplicates = true) const;

  /// By the field, from a release at any place, or from `source` there.
  Connection Through(
    const Eigen::Vector3d& from, int to, bool withReplicates, const Source* source = nullptr) const;

  /// At each site, by the field, in length per unit of time. Zero if it was left out.
  Points Velocities() const;

  /// The share of a release into a well at this place that is still there after a time.
  double Kept(const Eigen::Vector3d& place, double steps) const;

  /// What the model gives at a site at increasing times, in the units of the record; and that
  /// without the site's own source.
  Eigen::MatrixX2d CurveAt(int site, const Eigen::ArrayXd& times) const;
};

/// Throws Error unless its parts agree with each other and with so many sites.
void Validate(const SourceModel& model, Index sites);

// The order of these fields is part of the format of saved models.
template <typename Archive>
void Fields(Archive& archive, Source& source)
{
  archive(source.Name, source.Known, source.Site, source.Place, source.PlaceRadius, source.Values,
    source.First, source.MassPerValue, source.LogRadius, source.LogStrength);
}

template <typename Archive>
void Fields(Archive& archive, Arrival& arrival)
{
  archive(arrival.Source, arrival.Way, arrival.Ratios, arrival.Evidence);
}

template <typename Archive>
void Fields(Archive& archive, SourceModel& model)
{
  archive(model.Start, model.Step, model.Steps, model.Floor, model.Unit, model.Frame, model.Sources,
    model.Places, model.Background, model.Arrivals, model.Misfit, model.Field,
    model.FieldReplicates, model.Departures);
}

} // namespace multiscale
