// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Hierarchy/Coverage.h"
#include "Solver/Hierarchy/Hierarchy.h"

namespace multiscale
{

/// Below this, a variance of standardised values in single precision is rounding error.
constexpr double LeastVariance = 1e-10;

/// All that the x-step needs of the sites' residuals r = y - Cy.
struct Projection
{
  /// Z'Wr, with one column per component.
  Series Values;

  /// r'Wr.
  double SumOfSquares = 0;
};

/// The steps for C and Z, which separate by site. Each takes one pass over the series.
class SiteStep
{
public:
  /// It keeps references to `values` and `coverage`.
  SiteStep(
    const Eigen::Ref<const Series>& values, const Coverage& coverage, int lags, Holdings held = {});

  /// Sets C and the variances as if no component drove the sites.
  void FitAlone(double penalty, Hierarchy& state) const;

  Projection Project(const Hierarchy& state) const;

  /// Fits C, Z and the sites' variances to the latent series, and projects the new residuals.
  /// `uncertainty` is the posterior covariance of x at one step.
  Projection Update(
    const HierarchyOptions& options, const Matrix& uncertainty, Hierarchy& state) const;

  /// For each site, the least lambda 3 at which its row of Z vanishes while x and C stay.
  Vector VanishingPenalties(const Hierarchy& state) const;

private:
  /// A site's regression on its own past, in the eigenvectors of that past's covariance.
  struct OwnPast
  {
    bool HasGaps = false;
    float Persistence = 0;
    Matrix Basis;
    Vector Curvatures;
    Vector Slope;
    double Variance = 0;
  };

  struct Workspace;
  using Visitor = std::function<void(Index site, Workspace& work)>;

  Eigen::Ref<const Eigen::VectorXf> Load(Index site, Eigen::VectorXf& buffer) const;
  Projection Pass(const Hierarchy& state, const Visitor& visit) const;
  void FindResidual(Index site, const Hierarchy& state, Workspace& work) const;
  void FitOwnLagsAndGain(Index site, const HierarchyOptions& options, const Matrix& uncertainty,
    Hierarchy& state, Workspace& work) const;
  void FitMembership(
    Index site, double penalty, const Matrix& gram, Hierarchy& state, const Workspace& work) const;
  /// Tells all ranks what each has fitted for its own sites.
  void Share(Hierarchy& state) const;
  void SetVariance(Index site, double meanSquare, Hierarchy& state) const;

  const OwnPast& PastOf(Index site) const { return this->Pasts[site - this->Held.First()]; }

  Eigen::Ref<const Series> Values;
  Holdings Held;
  const Coverage& Rows;
  int Lags;
  std::vector<OwnPast> Pasts;
};

/// Each site's variance about its own autoregression, by least squares.
Vector OwnPastVariances(const Series& values, int lags);

} // namespace multiscale
