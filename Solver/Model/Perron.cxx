// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Model/Perron.h"

#include <cmath>
#include <utility>

namespace multiscale
{

// The radius is below r just if (r - G) x = 1 has a positive x.
bool Perron::IsBelow(const Gains& gains, double radius)
{
  Gains system(gains.rows(), gains.cols());
  system.setIdentity();
  system = radius * system - gains;
  if (!std::exchange(this->Analysed, true))
  {
    this->Factors.analyzePattern(system);
  }
  this->Factors.factorize(system);
  return this->Factors.info() == Eigen::Success &&
    Vector(this->Factors.solve(Vector::Ones(gains.rows()))).minCoeff() > 0;
}

std::optional<double> Perron::RadiusAbove(const Gains& gains, double limit)
{
  if (this->IsBelow(gains, limit))
  {
    return std::nullopt;
  }
  double low = limit, high = 1.04 * low;
  for (double growth = 1.08; !this->IsBelow(gains, high) && high < 1e12; growth *= growth)
  {
    low = std::exchange(high, high * growth);
  }
  while (high > 1.01 * low)
  {
    const double middle = std::sqrt(low * high);
    (this->IsBelow(gains, middle) ? high : low) = middle;
  }
  return high;
}

Vector Perron::Involvement(const Gains& gains, double bound)
{
  Vector left = Vector::Ones(gains.rows()), right = left;
  for (int iteration = this->IsBelow(gains, bound) ? 6 : 0; iteration > 0; --iteration)
  {
    left = Vector(this->Factors.transpose().solve(left)).normalized();
    right = Vector(this->Factors.solve(right)).normalized();
  }
  return left.cwiseProduct(right) / left.cwiseProduct(right).maxCoeff();
}

} // namespace multiscale
