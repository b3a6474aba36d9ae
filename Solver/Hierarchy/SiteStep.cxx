// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Hierarchy/SiteStep.h"

#include "Solver/Hierarchy/Proximal.h"
#include "Solver/Parallel/Distribute.h"
#include "Solver/Parallel/SiteSums.h"
#include "Solver/Statistics/Filtering.h"

#include <Eigen/Eigenvalues>

#include <algorithm>
#include <cmath>

namespace multiscale
{
namespace
{

/// Entry (p, q) is the sum of y[t - p] y[t - q] over the rows t.
Matrix LagProducts(const Vector& y, const Stretches& rows, int lags)
{
  Matrix products = Matrix::Zero(lags + 1, lags + 1);
  // Along a diagonal, the sums differ only at the ends of the stretches.
  Matrix changes = Matrix::Zero(lags, lags);
  for (const Stretch stretch : rows)
  {
    for (int lag = 0; lag <= lags; ++lag)
    {
      products(lag, 0) += y.segment(stretch.Begin, stretch.Size())
                            .dot(y.segment(stretch.Begin - lag, stretch.Size()));
    }
    const auto enters = y.segment(stretch.Begin - lags, lags),
               leaves = y.segment(stretch.End - lags, lags);
    for (int q = 0; q < lags; ++q)
    {
      changes.col(q) += enters(q) * enters - leaves(q) * leaves;
    }
  }
  for (int q = 1; q <= lags; ++q)
  {
    for (int p = q; p <= lags; ++p)
    {
      products(p, q) = products(p - 1, q - 1) + changes(lags - p, lags - q);
    }
  }
  return products.selfadjointView<Eigen::Lower>();
}

/// Entry `lag` is the sum of later[t] earlier[t - lag] over the rows t from `lags` on.
Vector Correlate(const Signal& later, const float* earlier, int lags)
{
  // Short enough to stay in the first cache, and for single precision to lose little.
  constexpr Index Chunk = 2048;
  Vector sums = Vector::Zero(lags + 1);
  for (Index row = lags; row < later.size(); row += Chunk)
  {
    const Index size = std::min(Chunk, later.size() - row);
    // Column j of this view is the chunk at lag `lags - j`.
    const Eigen::Map<const Eigen::MatrixXf, 0, Eigen::OuterStride<>> past(
      earlier + row - lags, size, lags + 1, Eigen::OuterStride<>(1));
    const Signal part = past.transpose() * later.segment(row, size);
    sums += part.reverse().cast<double>();
  }
  return sums;
}

/// The sum of x x' over some rows.
Matrix SecondMoments(const Series& latent, const Stretches& rows)
{
  Series chosen(CountRows(rows), latent.cols());
  for (Index k = 0; k < latent.cols(); ++k)
  {
    float* out = chosen.col(k).data();
    for (const Stretch stretch : rows)
    {
      out = std::copy_n(&latent(stretch.Begin, k), stretch.Size(), out);
    }
  }
  return (chosen.transpose() * chosen).cast<double>();
}

} // namespace

struct SiteStep::Workspace
{
  Eigen::VectorXf Filled;
  const float* Values = nullptr;
  Eigen::VectorXf Drive;
  Eigen::VectorXf Residual;
  double SumOfSquares = 0;
};

SiteStep::SiteStep(
  const Eigen::Ref<const Series>& values, const Coverage& coverage, int lags, Holdings held)
  : Values(values)
  , Held(std::move(held))
  , Rows(coverage)
  , Lags(lags)
  , Pasts(values.cols())
{
  ParallelFor(values.cols(),
    [&](Index column)
    {
      const Index site = this->Held.First() + column;
      OwnPast& past = this->Pasts[column];
      past.HasGaps = std::isnan(values.col(column).sum());
      past.Persistence = past.HasGaps ? Persistence(values.col(column)) : 0;
      Eigen::VectorXf buffer;
      const Matrix products =
        LagProducts(this->Load(site, buffer).cast<double>(), coverage.Usable[site], lags) /
        coverage.Samples;
      const Eigen::SelfAdjointEigenSolver<Matrix> eigen(products.bottomRightCorner(lags, lags));
      past.Basis = eigen.eigenvectors();
      // A noiseless series has a singular past.
      past.Curvatures = eigen.eigenvalues().cwiseMax(1e-7);
      past.Slope = past.Basis.transpose() * products.col(0).tail(lags);
      past.Variance = products(0, 0);
    });
}

void SiteStep::FitAlone(double penalty, Hierarchy& state) const
{
  const Index first = this->Held.First(), sites = this->Rows.Share.size();
  state.OwnLags.resize(this->Lags, sites);
  state.SiteVariance.resize(sites);
  Vector lags(this->Lags);
  for (Index site = first; site < first + this->Values.cols(); ++site)
  {
    const OwnPast& past = this->PastOf(site);
    ShrinkGroup(past.Curvatures, past.Slope, penalty, lags);
    state.OwnLags.col(site) = past.Basis * lags;
    this->SetVariance(
      site, past.Variance - lags.dot(2 * past.Slope - past.Curvatures.cwiseProduct(lags)), state);
  }
  this->Share(state);
}

Projection SiteStep::Project(const Hierarchy& state) const
{
  return this->Pass(
    state, [&](Index site, Workspace& work) { this->FindResidual(site, state, work); });
}

Projection SiteStep::Update(
  const HierarchyOptions& options, const Matrix& uncertainty, Hierarchy& state) const
{
  const Matrix moments =
    options.KeepPartition ? Matrix() : SecondMoments(state.Latent, this->Rows.Observed);
  Projection projection = this->Pass(state,
    [&](Index site, Workspace& work)
    {
      this->FitOwnLagsAndGain(site, options, uncertainty, state, work);
      this->FindResidual(site, state, work);
      if (!options.KeepPartition)
      {
        const Matrix gram =
          (moments - SecondMoments(state.Latent, this->Rows.Lacking[site])) / this->Rows.Samples +
          this->Rows.Share(site) * uncertainty;
        this->FitMembership(site, options.MembershipPenalty, gram, state, work);
      }
    });
  this->Share(state);
  return projection;
}

Vector SiteStep::VanishingPenalties(const Hierarchy& state) const
{
  Vector penalties(this->Values.cols());
  this->Pass(state,
    [&](Index site, Workspace& work)
    {
      this->FindResidual(site, state, work);
      penalties(site - this->Held.First()) =
        (state.Latent.transpose() * work.Residual).lpNorm<Eigen::Infinity>();
    });
  return Join(this->Held, penalties) / this->Rows.Samples;
}

Eigen::Ref<const Eigen::VectorXf> SiteStep::Load(Index site, Eigen::VectorXf& buffer) const
{
  const auto series = this->Values.col(site - this->Held.First());
  if (!this->PastOf(site).HasGaps)
  {
    return series;
  }
  buffer = series;
  ForecastGaps(buffer, this->PastOf(site).Persistence);
  return buffer;
}

Projection SiteStep::Pass(const Hierarchy& state, const Visitor& visit) const
{
  const Index count = state.Membership.cols();
  ExactSum projected(this->Values.rows(), count);
  Vector squares(this->Values.cols());
  ForEachGroup(this->Values.cols(),
    [&](Index first, Index size)
    {
      Series residuals(this->Values.rows(), size);
      Workspace work;
      for (Index member = 0; member < size; ++member)
      {
        const Index site = this->Held.First() + first + member;
        work.Values = this->Load(site, work.Filled).data();
        visit(site, work);
        squares(first + member) = work.SumOfSquares;
        residuals.col(member) = work.Residual;
      }
      const auto shares = state.Membership.middleRows(this->Held.First() + first, size);
      std::vector<Index> touched;
      for (Index k = 0; k < count; ++k)
      {
        touched.insert(touched.end(), shares.col(k).isZero(0) ? 0 : 1, k);
      }
      const Series sums = residuals * shares(Eigen::all, touched).cast<float>();
      for (Index k = 0; k < sums.cols(); ++k)
      {
        projected.Add(touched[k], sums.col(k));
      }
    });
  return { projected.Total(this->Held), Join(this->Held, squares).sum() };
}

void SiteStep::Share(Hierarchy& state) const
{
  if (this->Held.IsWhole())
  {
    return;
  }
  const auto own = Eigen::seqN(this->Held.First(), this->Values.cols());
  state.Membership = Join(this->Held, Matrix(state.Membership(own, Eigen::all)));
  state.OwnLags = Join(this->Held, Matrix(state.OwnLags(Eigen::all, own).transpose())).transpose();
  state.SiteVariance = Join(this->Held, Vector(state.SiteVariance(own)));
}

void SiteStep::FindResidual(Index site, const Hierarchy& state, Workspace& work) const
{
  Signal taps(this->Lags + 1);
  taps << 1, -state.OwnLags.col(site).cast<float>();
  work.Residual = Filter(Signal::Map(work.Values, this->Values.rows()), taps);
  KeepRows(work.Residual, this->Rows.Usable[site]);
  work.SumOfSquares = work.Residual.squaredNorm();
}

// C and the length of the site's row of Z explain much the same, so they are fitted together.
void SiteStep::FitOwnLagsAndGain(Index site, const HierarchyOptions& options,
  const Matrix& uncertainty, Hierarchy& state, Workspace& work) const
{
  const OwnPast& past = this->PastOf(site);
  double gain = state.Membership.row(site).norm();
  const Vector direction = state.Membership.row(site).normalized();
  Index strongest = 0;
  direction.cwiseAbs().maxCoeff(&strongest);
  if ((direction.array() != 0).count() > 1)
  {
    work.Drive.noalias() = state.Latent * direction.cast<float>();
  }
  else
  {
    work.Drive = static_cast<float>(direction(strongest)) * state.Latent.col(strongest);
  }
  KeepRows(work.Drive, this->Rows.Usable[site]);
  const Vector products = Correlate(work.Drive, work.Values, this->Lags) / this->Rows.Samples;
  const Vector overlap = past.Basis.transpose() * products.tail(this->Lags);
  const double power = work.Drive.squaredNorm() / this->Rows.Samples +
    this->Rows.Share(site) * direction.dot(uncertainty * direction);
  const double threshold = options.MembershipPenalty * direction.lpNorm<1>();

  Vector lags(this->Lags), slope;
  for (int round = 0; round < 100; ++round)
  {
    slope = past.Slope - gain * overlap;
    ShrinkGroup(past.Curvatures, slope, options.OwnLagPenalty, lags);
    const double last = gain, pull = products(0) - overlap.dot(lags);
    gain = power > 0 ? (pull - std::clamp(pull, -threshold, threshold)) / power : 0;
    gain = std::clamp(gain, -1.0, 1.0);
    if (std::abs(gain - last) < 1e-6)
    {
      break;
    }
  }
  state.OwnLags.col(site) = past.Basis * lags;
  state.Membership.row(site) = gain * direction;
  this->SetVariance(site,
    past.Variance - lags.dot(2 * past.Slope - past.Curvatures.cwiseProduct(lags)) -
      gain * (2 * (products(0) - overlap.dot(lags)) - gain * power),
    state);
}

void SiteStep::FitMembership(
  Index site, double penalty, const Matrix& gram, Hierarchy& state, const Workspace& work) const
{
  const Vector slope =
    (state.Latent.transpose() * work.Residual).cast<double>() / this->Rows.Samples;
  const double variance = work.SumOfSquares / this->Rows.Samples;
  const ProximalStep step = [&](Vector& point, double size)
  {
    ShrinkIntoBall(point, size * penalty);
    return penalty * point.lpNorm<1>();
  };
  Vector row = state.Membership.row(site);
  DescendProximally([&](const Vector& v) -> Vector { return gram * v; }, gram.diagonal().maxCoeff(),
    slope, step, penalty* row.lpNorm<1>(), 200, 1e-9 * variance, row);
  state.Membership.row(site) = row;
  this->SetVariance(site, variance - row.dot(2 * slope - gram * row), state);
}

void SiteStep::SetVariance(Index site, double meanSquare, Hierarchy& state) const
{
  const double share = this->Rows.Share(site);
  state.SiteVariance(site) = share > 0 ? std::max(meanSquare / share, LeastVariance) : 1;
}

Vector OwnPastVariances(const Series& values, int lags)
{
  const Coverage coverage(values, lags);
  Hierarchy state;
  SiteStep(values, coverage, lags).FitAlone(0, state);
  return state.SiteVariance;
}

} // namespace multiscale
