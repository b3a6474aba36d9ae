// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/Sources/Find/LoggedWell.h"

namespace multiscale
{

LoggedWell::LoggedWell(const Curve& curve, const Source& logged, Index lastStep)
  : Rest(curve)
  , Measured(curve)
  , Own(curve)
  , Log(2, Input(logged.Values, logged.First, lastStep, false))
  , MassPerRate(logged.MassPerValue)
  , Fit(this->Own, false)
{
  // A well is flushed within a few steps as a rule, but a river station may lie well below the
  // release.
  std::vector<Expectation> twice(2, { 0, { 0, 2, 0.8 }, { 10, 3, 1.5 } });
  twice[1].Source = 1;
  this->Fit.Extend(this->Log, twice);
  // Of two peaks that follow the releases, the later may have come from another source.
  if (std::vector<Feed>& feeds = this->Fit.Feeds; feeds.size() == 2)
  {
    feeds.erase(feeds.begin() + (feeds[0].Way.Delay < feeds[1].Way.Delay ? 1 : 0));
  }
  this->Fit.Refine(this->Log, 10);
  this->Fit.Reweigh();
  this->Fit.Refine(this->Log, 4);
  this->Fit.OfferTails(this->Log);
}

void LoggedWell::Refit(const Eigen::ArrayXd& inflow, Source& source)
{
  this->Own.Values = this->Measured.Values - inflow;
  this->Fit.Refine(this->Log, 3);
  const Eigen::ArrayXd own = this->Fit.Fitted - this->Fit.Background;
  this->Rest.Values = this->Measured.Values - own;
  // While the well answers a release, the errors of that answer hide what flows in.
  constexpr double ownError = 0.3;
  this->Rest.Trust = 1 / (1 / this->Measured.Trust + Smoothed((ownError * own).square()));
  const Passage& way = this->Fit.Feeds[0].Way;
  const Index count = source.Values.size();
  source.Values =
    this->Log[0].Given.Arriving(way, Eigen::ArrayXd::LinSpaced(count, 0, count - 1) + source.First);
  source.MassPerValue = this->MassPerRate / way.Gain;
}

} // namespace multiscale
