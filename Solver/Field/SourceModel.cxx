// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Field/SourceModel.h"

#include "Solver/Core/Error.h"
#include "Solver/Kernels/History.h"

#include <algorithm>
#include <cmath>

namespace multiscale
{

Route::Course Source::Widened(Route::Course course) const
{
  course(Route::Radius) = this->LogRadius + (this->Site >= 0 ? course(Route::Radius) : 0);
  return course;
}

int SourceAmong(const std::vector<Source>& sources, int site)
{
  const auto found = std::find_if(
    sources.begin(), sources.end(), [&](const Source& source) { return source.Site == site; });
  return found == sources.end() ? -1 : static_cast<int>(found - sources.begin());
}

const Arrival* SourceModel::Find(int source, int site) const
{
  const std::vector<Arrival>& arrivals = this->Arrivals[site];
  const auto found = std::find_if(arrivals.begin(), arrivals.end(),
    [&](const Arrival& arrival) { return arrival.Source == source; });
  return found == arrivals.end() ? nullptr : &*found;
}

Connection SourceModel::Between(int from, int to, bool withReplicates) const
{
  const int source = this->SourceAt(from);
  if (const Arrival* measured = this->Find(source, to))
  {
    return static_cast<const Connection&>(*measured);
  }
  return this->Through(
    this->Places.col(from), to, withReplicates, source >= 0 ? &this->Sources[source] : nullptr);
}

Connection SourceModel::Through(
  const Eigen::Vector3d& from, int to, bool withReplicates, const Source* source) const
{
  if (this->Field.IsEmpty() || !from.head<2>().allFinite() || !this->Places.col(to).allFinite())
  {
    return {};
  }
  const Route route(this->Field, from, this->Places.col(to));
  const Index count = withReplicates ? this->FieldReplicates.cols() : 0;
  Route::CourseSlopes slopes;
  Route::Course course = route.Follow(this->Field, count > 0 ? &slopes : nullptr);
  course = source ? source->Widened(course) : course;
  // Passages that carry next to nothing still need a gain, for their replicates to be ratios of.
  constexpr double leastLogGain = -20;
  const auto passageOf = [&](const Route::Course& some)
  {
    Eigen::Array3d logarithms = route.LogPassage(some);
    logarithms(0) = std::max(logarithms(0) + (source ? source->LogStrength : 0), leastLogGain);
    return logarithms;
  };
  const Eigen::Array3d estimate = passageOf(course);
  Connection connection{ PassageFrom(estimate), Eigen::Matrix3Xf(3, count) };
  if (count > 0)
  {
    const Eigen::MatrixXf changes = slopes.cast<float>() * this->FieldReplicates;
    for (Index replicate = 0; replicate < count; ++replicate)
    {
      Eigen::Array3d change = passageOf(course + changes.col(replicate).cast<double>()) - estimate +
        this->Departures.col(replicate).array().cast<double>();
      change(2) += change(1);
      connection.Ratios.col(replicate) = change.min(-leastLogGain).exp().cast<float>();
    }
    const Eigen::ArrayXf gains = connection.Ratios.row(0);
    connection.Evidence = 1 / ((gains - 1).square().mean() + 1e-6);
  }
  return connection;
}

Points SourceModel::Velocities() const
{
  Points velocities = Points::Zero(3, this->Places.cols());
  for (Index site = 0; site < velocities.cols(); ++site)
  {
    if (std::isfinite(this->Background(site)))
    {
      velocities.col(site) =
        this->Field.VelocityAt(this->Places.col(site)) * this->Frame.Size / this->Step;
    }
  }
  return velocities;
}

double SourceModel::Kept(const Eigen::Vector3d& place, double steps) const
{
  if (this->Field.IsEmpty() || !place.head<2>().allFinite())
  {
    return 0;
  }
  // The flow flushes a length of water that holds as much as the Gaussian release.
  const double length =
    std::sqrt(2 * Pi) * std::exp(this->Field.Parameters(FlowField::ReleaseRadius));
  constexpr double most = 0.98;
  return std::min(std::exp(-steps * this->Field.VelocityAt(place).norm() / length), most);
}

Eigen::MatrixX2d SourceModel::CurveAt(int site, const Eigen::ArrayXd& times) const
{
  const Eigen::ArrayXd steps = (times - this->Start) / this->Step;
  const auto arriving = [&](int source, const Passage& way) {
    return History(this->Sources[source].Values, this->Sources[source].First).Arriving(way, steps);
  };
  Eigen::MatrixX2d curves = Eigen::MatrixX2d::Constant(times.size(), 2, this->Background(site));
  for (const Arrival& arrival : this->Arrivals[site])
  {
    curves.colwise() += arriving(arrival.Source, arrival.Way);
  }
  if (const int own = this->SourceAt(site); own >= 0)
  {
    constexpr double instant = 1e-6;
    curves.col(0) += arriving(own, { 1, instant });
  }
  return this->Floor + this->Unit * curves.array();
}

void Validate(const SourceModel& model, Index sites)
{
  const FlowField& field = model.Field;
  const Index replicates = model.Departures.cols();
  bool whole = model.Step > 0 && model.Steps > 0 && model.Frame.Size > 0 &&
    model.Places.cols() == sites && model.Background.size() == sites &&
    model.Misfit.size() == sites && static_cast<Index>(model.Arrivals.size()) == sites &&
    field.Parameters.allFinite() && model.FieldReplicates.rows() == field.Parameters.size() &&
    (field.IsEmpty() ||
      (field.Bumps.rows() > 0 && field.Bumps.col(2).minCoeff() > 0 &&
        field.Parameters.size() ==
          FlowField::Constants + field.Depths.size() + field.Bumps.rows() &&
        model.FieldReplicates.cols() == replicates));
  for (const Source& source : model.Sources)
  {
    whole = whole && source.Site >= -1 && source.Site < sites && source.Values.size() > 0 &&
      source.Values.allFinite() && source.Known >= Source::Kind::Logged &&
      source.Known <= Source::Kind::Inferred;
  }
  for (const std::vector<Arrival>& arrivals : model.Arrivals)
  {
    for (const Arrival& arrival : arrivals)
    {
      const Passage& way = arrival.Way;
      whole = whole && arrival.Source >= 0 &&
        arrival.Source < static_cast<int>(model.Sources.size()) &&
        arrival.Ratios.cols() == replicates && std::isfinite(way.Gain + way.Spread()) &&
        std::min({ way.Delay, way.Width, way.TailTime }) > 0 && way.TailShare >= 0;
    }
  }
  if (!whole)
  {
    throw Error("The model is damaged: its sources do not match its sites. Fit it again.");
  }
}

} // namespace multiscale
