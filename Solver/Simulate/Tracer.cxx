// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Simulate/Tracer.h"

namespace multiscale
{

Tracer::Tracer(const Flow& flow, double diffusivity, double dispersivity)
  : Diffusivity(static_cast<float>(diffusivity))
  , Dispersivity(static_cast<float>(dispersivity))
  , Width(flow.AlongY.rows())
  , Height(flow.AlongX.cols())
  , Now(Field::Zero(this->Width + 2, this->Height + 2))
  , Next(this->Now)
{
  this->SetFlow(flow);
}

void Tracer::Cross(const Field& velocity, Crossing& crossing) const
{
  const float time = 1.0F / static_cast<float>(this->Substeps);
  const auto courant = time * velocity;
  // Lax and Wendroff's term makes up for the spreading that an explicit step takes away. The lower
  // bound is upwinding, which keeps every share positive.
  const auto mixing =
    (time * this->Diffusivity + this->Dispersivity * courant.abs() + 0.5F * courant.square())
      .max(0.5F * courant.abs());
  crossing.Forward = mixing + 0.5F * courant;
  crossing.Backward = crossing.Forward - courant;
}

void Tracer::SetShares(const Flow& flow)
{
  const Index width = this->Width;
  const Index height = this->Height;
  this->Cross(flow.AlongX, this->AlongX);
  this->Cross(flow.AlongY, this->AlongY);

  // Only the flow carries tracer across the boundary.
  const float time = 1.0F / static_cast<float>(this->Substeps);
  this->AlongX.Backward.row(0) = (-time * flow.AlongX.row(0)).max(0);
  this->AlongX.Forward.row(width) = (time * flow.AlongX.row(width)).max(0);
  this->AlongY.Backward.col(0).setZero();
  this->AlongY.Forward.col(height).setZero();

  this->Staying = 1 - this->AlongX.Backward.topRows(width) -
    this->AlongX.Forward.bottomRows(width) - this->AlongY.Backward.leftCols(height) -
    this->AlongY.Forward.rightCols(height);
}

void Tracer::SetFlow(const Flow& flow)
{
  for (this->SetShares(flow); this->Staying.minCoeff() < 0; this->SetShares(flow))
  {
    ++this->Substeps;
  }
}

void Tracer::Substep()
{
  const Index width = this->Width;
  const Index height = this->Height;
  this->Lost += (this->AlongX.Backward.row(0) * this->Now.row(1).segment(1, height)).sum() +
    (this->AlongX.Forward.row(width) * this->Now.row(width).segment(1, height)).sum();

  // Adding and removing this rounds the far fringe of a plume to zero, before it turns into slow
  // subnormal numbers.
  constexpr float fringe = 1e-12F;
  for (Index y = 0; y < height; ++y)
  {
    const auto row = [&](Index x, Index above)
    { return this->Now.col(y + above).segment(x, width); };
    this->Next.col(y + 1).segment(1, width) = this->Staying.col(y) * row(1, 1) +
      this->AlongX.Forward.col(y).head(width) * row(0, 1) +
      this->AlongX.Backward.col(y).tail(width) * row(2, 1) +
      this->AlongY.Forward.col(y) * row(1, 0) + this->AlongY.Backward.col(y + 1) * row(1, 2) +
      fringe - fringe;
  }
  this->Now.swap(this->Next);
}

void Tracer::Step()
{
  for (int substep = 0; substep < this->Substeps; ++substep)
  {
    this->Substep();
  }
}

double Tracer::Mass() const
{
  return this->Now.cast<double>().sum();
}

} // namespace multiscale
