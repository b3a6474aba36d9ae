// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Core/Error.h"
#include "Solver/Field/SourceModel.h"
#include "Solver/Model/Model.h"
#include "Solver/Record.h"

#include <gmock/gmock.h>

namespace multiscale
{

/// A leak at x = 0 that begins on day 1,199, and two wells in a column of sand: a model that is set
/// by hand, with the closed form of its curves.
struct Leak
{
  static constexpr double Speed = 0.5, Dispersivity = 4, Rise = 800, Background = 20;
  static constexpr double Start = 1000, Step = 2, Onset = 1199, End = 1800;
  static constexpr double Distances[] = { 100, 400 };
  static constexpr int Steps = 401, Replicates = 200;

  Leak()
  {
    SourceModel& fitted = *this->Sources;
    fitted.Start = Start;
    fitted.Step = Step;
    fitted.Steps = Steps;
    fitted.Floor = Background;
    fitted.Unit = Rise;
    fitted.Frame.Size = 500;
    fitted.Places = Points::Zero(3, 2);
    fitted.Background = fitted.Misfit = Vector::Zero(2);
    fitted.Departures.setZero(3, Replicates);
    Source& source = fitted.Sources.emplace_back();
    source.Name = "Leak";
    source.Known = Source::Kind::Inferred;
    source.Values = Vector::Ones(Steps);
    source.Values.head(100).setZero();
    for (const int site : { 0, 1 })
    {
      const double distance = Distances[site];
      fitted.Places(0, site) = distance / fitted.Frame.Size;
      Arrival arrival;
      arrival.Way = { 1, distance / Speed / Step, std::sqrt(2 * Dispersivity / distance) };
      arrival.Ratios.setOnes(3, Replicates);
      arrival.Evidence = 1000;
      fitted.Arrivals.push_back({ arrival });
    }
    this->Fitted.Names = { "Near", "Far" };
    this->Fitted.TimeStep = Step;
    this->Fitted.Sources = this->Sources;
  }

  /// Ogata and Banks' solution, as a share of the source's rise.
  static double Front(int site, double age)
  {
    const double x = Distances[site], root = 2 * std::sqrt(Dispersivity * Speed * age);
    const double mirrored = std::exp(x / Dispersivity) * std::erfc((x + Speed * age) / root);
    return age > 0 ? (std::erfc((x - Speed * age) / root) + mirrored) / 2 : 0;
  }

  static double Value(int site, double time)
  {
    return Background + Rise * Front(site, time - Onset);
  }

  static Record Measured(double factor = 1)
  {
    Record record;
    record.Names = { "Near", "Far" };
    record.Times = Vector::LinSpaced(Steps, Start, End);
    record.Values = std::make_shared<RowMatrix>(RowMatrix::NullaryExpr(
      Steps, 2, [&](Index row, Index site) { return factor * Value(site, record.Times(row)); }));
    return record;
  }

  std::shared_ptr<SourceModel> Sources = std::make_shared<SourceModel>();
  Model Fitted;
};

inline auto Refuses(const char* cause)
{
  return testing::ThrowsMessage<Error>(testing::HasSubstr(cause));
}

} // namespace multiscale
