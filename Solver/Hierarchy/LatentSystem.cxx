// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Hierarchy/LatentSystem.h"

#include "Solver/Core/Error.h"
#include "Solver/Hierarchy/Whitening.h"
#include "Solver/Parallel/Parallel.h"
#include "Solver/Prepare/Limits.h"

#include <Eigen/Cholesky>

#include <algorithm>
#include <cmath>
#include <utility>

namespace multiscale
{
namespace
{

Index BlockLength(int reach)
{
  Index length = 64;
  while (length < 3 * reach)
  {
    length *= 2;
  }
  return length;
}

/// Entry (bin, j) is exp(-i omega lag) for the lag `firstLag + j`.
Eigen::MatrixXcd Phases(Index length, int firstLag, int lags)
{
  const Eigen::VectorXcd circle = Eigen::VectorXcd::NullaryExpr(
    length, [&](Index at) { return std::polar(1.0, -2 * Pi * at / length); });
  return Eigen::MatrixXcd::NullaryExpr(length / 2 + 1, lags,
    [&](Index bin, Index j) { return circle(bin * (firstLag + j + length) & (length - 1)); });
}

/// How often each frequency from 0 to length / 2 occurs on the circle, over the length.
Vector BinWeights(Index bins)
{
  Vector weights = Vector::Constant(bins, 1.0 / (bins - 1));
  weights(0) = weights(bins - 1) = weights(0) / 2;
  return weights;
}

/// The weighted square of I - A at each frequency (the rows), one column per entry on or below the
/// diagonal. Only pairs of terms with one target meet, so a sparse A costs little.
Eigen::MatrixXcd PriorSpectrum(
  const Whitening& whitening, const Vector& weights, const Eigen::MatrixXcd& phases)
{
  const Index count = weights.size();
  Eigen::MatrixXcd spectrum = Eigen::MatrixXcd::Zero(phases.rows(), count * count);
  for (Index target = 0; target < count; ++target)
  {
    const std::vector<WhiteningTerm>& terms = whitening[target];
    Eigen::MatrixXcd responses(phases.rows(), terms.size());
    for (Index a = 0; a < responses.cols(); ++a)
    {
      responses.col(a) = phases.leftCols(terms[a].Kernel.size()) * terms[a].Kernel;
    }
    for (Index a = 0; a < responses.cols(); ++a)
    {
      const Eigen::VectorXcd adjoint = weights(target) * responses.col(a).conjugate();
      for (Index b = 0; b < responses.cols(); ++b)
      {
        if (terms[a].Source >= terms[b].Source)
        {
          spectrum.col(terms[a].Source + count * terms[b].Source) +=
            adjoint.cwiseProduct(responses.col(b));
        }
      }
    }
  }
  return spectrum;
}

double Dot(const Series& a, const Series& b)
{
  constexpr Index Chunk = 1024;
  double sum = 0;
  for (Index at = 0; at < a.size(); at += Chunk)
  {
    const Index size = std::min(Chunk, a.size() - at);
    sum += Eigen::VectorXf::Map(a.data() + at, size).dot(Eigen::VectorXf::Map(b.data() + at, size));
  }
  return sum;
}

} // namespace

LatentSystem::LatentSystem(const Coverage& coverage, const Matrix& membership,
  const Network& global, const Vector& weights, int reach, const ComponentPairs& pairs,
  const std::function<bool()>& proceed)
  : Rows(coverage)
  , Membership(membership.transpose().cast<float>())
  , Gram(this->Membership * this->Membership.transpose())
{
  const Whitening whitening = WhiteningOf(global);
  this->Order = LongestLag(whitening);
  const Index count = weights.size();
  const Index length = BlockLength(std::max(reach, this->Order)), bins = length / 2 + 1;
  // Factorisations for about a third of a second, or enough to keep the threads busy.
  const Index batch = std::min(bins, std::max<Index>(16, (1 << 30) / (1 + count * count * count)));
  RequireMemory(
    sizeof(std::complex<double>) * ((bins + batch) * count * count + bins * pairs.size()),
    Text("A fit of ", count, " components over ", std::max(reach, this->Order), " lags"),
    "Lower NumberOfComponents or GlobalLags.");
  const Eigen::MatrixXcd phases = Phases(length, 0, this->Order + 1);

  Matrix data = membership.transpose() * coverage.Share.asDiagonal() * membership;
  // A component without sites may have a pole on the unit circle.
  data.diagonal() += 1e-9 * weights;

  std::vector<Eigen::MatrixXcf> priors(bins), inverses(bins);
  Vector logDeterminants(bins);
  this->InverseSpectrum.resize(pairs.size(), 2 * bins);
  for (Index first = 0; first < bins; first += batch)
  {
    if (batch < bins && proceed && !proceed())
    {
      return;
    }
    const Eigen::MatrixXcd prior =
      PriorSpectrum(whitening, weights, phases.middleRows(first, std::min(batch, bins - first)));
    ParallelFor(prior.rows(),
      [&](Index row)
      {
        const Index bin = first + row;
        const Eigen::MatrixXcd lower = prior.row(row).reshaped(count, count);
        const Eigen::MatrixXcd whole = lower.selfadjointView<Eigen::Lower>();
        const Eigen::LLT<Eigen::MatrixXcd> factor(whole + data);
        const Eigen::MatrixXcd inverse = factor.solve(Eigen::MatrixXcd::Identity(count, count));
        priors[bin] = whole.cast<std::complex<float>>();
        inverses[bin] = inverse.cast<std::complex<float>>();
        for (Index p = 0; p < this->InverseSpectrum.rows(); ++p)
        {
          const std::complex<double> entry = inverse(pairs[p] / count, pairs[p] % count);
          this->InverseSpectrum(p, bin) = entry.real();
          this->InverseSpectrum(p, bins + bin) = entry.imag();
        }
        logDeterminants(bin) = 2 * factor.matrixLLT().diagonal().real().array().log().sum();
      });
  }
  this->Complete = true;
  this->MeanLogDeterminant = logDeterminants.dot(BinWeights(bins));
  this->Prior = BlockFilter(std::move(priors));
  this->Preconditioner = BlockFilter(std::move(inverses));
}

double LatentSystem::Solve(const Series& projection, Series& latent, int steps) const
{
  KeepRows(latent, this->Rows.Latent);
  Series residual = projection - this->Apply(latent);
  Series direction;
  double value = -Dot(latent, projection) - Dot(latent, residual);
  double lastEnergy = 0;
  for (int step = 0; step < steps; ++step)
  {
    Series descent = this->Preconditioner.Blend(residual);
    KeepRows(descent, this->Rows.Latent);
    // About what is left to gain. Single precision cannot resolve less than this.
    const double energy = Dot(descent, residual);
    if (!(energy > 1e-12 * std::abs(value)))
    {
      break;
    }
    if (step > 0)
    {
      descent += static_cast<float>(energy / lastEnergy) * direction;
    }
    direction = std::move(descent);
    const Series product = this->Apply(direction);
    const double size = energy / Dot(direction, product);
    latent += static_cast<float>(size) * direction;
    residual -= static_cast<float>(size) * product;
    value -= size * energy;
    lastEnergy = energy;
  }
  return value;
}

Matrix LatentSystem::PosteriorCovariance(int reach) const
{
  const Index bins = this->InverseSpectrum.cols() / 2;
  const Eigen::MatrixXcd phases =
    BinWeights(bins).asDiagonal() * Phases(2 * (bins - 1), -reach, 2 * reach + 1);
  Matrix inverse(2 * bins, phases.cols());
  inverse << phases.real(), phases.imag();
  return inverse.transpose() * this->InverseSpectrum.transpose();
}

Series LatentSystem::Apply(const Series& latent) const
{
  Series product = this->Prior.Convolve(latent, this->Order);
  const bool disjoint = this->Gram.isDiagonal(0);
  Series data =
    disjoint ? Series(latent * this->Gram.diagonal().asDiagonal()) : Series(latent * this->Gram);
  KeepRows(data, this->Rows.Observed);
  product += data;
  this->RemoveLackingRows(latent, product);
  KeepRows(product, this->Rows.Latent);
  return product;
}

void LatentSystem::RemoveLackingRows(const Series& latent, Series& product) const
{
  std::vector<Index> components;
  for (Index site = 0; site < this->Membership.cols(); ++site)
  {
    const auto shares = this->Membership.col(site);
    components.clear();
    for (Index k = 0; k < shares.size() && !this->Rows.Lacking[site].empty(); ++k)
    {
      if (shares(k) != 0)
      {
        components.push_back(k);
      }
    }
    for (const Stretch stretch : this->Rows.Lacking[site])
    {
      for (Index row = stretch.Begin; row < stretch.End; ++row)
      {
        float drive = 0;
        for (const Index k : components)
        {
          drive += shares(k) * latent(row, k);
        }
        for (const Index k : components)
        {
          product(row, k) -= shares(k) * drive;
        }
      }
    }
  }
}

} // namespace multiscale
