// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Simulate/Darcy.h"

#include <Eigen/SparseCholesky>

namespace multiscale
{
namespace
{

using Grid = Eigen::ArrayXXd;

// The flow through each face per unit of pressure across it.
struct Conductance
{
  explicit Conductance(const Field& permeability)
  {
    const Index width = permeability.rows();
    const Index height = permeability.cols();
    const Grid halfCell = 0.5 / permeability.cast<double>();
    this->AlongX.setZero(width + 1, height);
    this->AlongX.topRows(width) += halfCell;
    this->AlongX.bottomRows(width) += halfCell;
    this->AlongX = this->AlongX.inverse();
    this->AlongY.setZero(width, height + 1);
    this->AlongY.middleCols(1, height - 1) =
      (halfCell.leftCols(height - 1) + halfCell.rightCols(height - 1)).inverse();
  }

  Grid AlongX;
  Grid AlongY;
};

// The lower triangle of the matrix that gives each cell's outflow from the pressures.
Eigen::SparseMatrix<double> Balance(const Conductance& faces)
{
  const Index width = faces.AlongY.rows();
  const Index height = faces.AlongX.cols();
  Eigen::SparseMatrix<double> matrix(width * height, width * height);
  matrix.reserve(Eigen::VectorXi::Constant(width * height, 3));
  for (Index y = 0, cell = 0; y < height; ++y)
  {
    for (Index x = 0; x < width; ++x, ++cell)
    {
      matrix.insert(cell, cell) =
        faces.AlongX(x, y) + faces.AlongX(x + 1, y) + faces.AlongY(x, y) + faces.AlongY(x, y + 1);
      if (x + 1 < width)
      {
        matrix.insert(cell + 1, cell) = -faces.AlongX(x + 1, y);
      }
      if (y + 1 < height)
      {
        matrix.insert(cell + width, cell) = -faces.AlongY(x, y + 1);
      }
    }
  }
  return matrix;
}

} // namespace

Field Flow::VelocityX() const
{
  const Index width = this->AlongY.rows();
  return (this->AlongX.topRows(width) + this->AlongX.bottomRows(width)) / 2;
}

Field Flow::VelocityY() const
{
  const Index height = this->AlongX.cols();
  return (this->AlongY.leftCols(height) + this->AlongY.rightCols(height)) / 2;
}

std::vector<Flow> SolveDarcy(const Field& permeability, const std::vector<Loading>& loadings)
{
  const Index width = permeability.rows();
  const Index height = permeability.cols();
  const Conductance faces(permeability);
  const Eigen::SimplicialLDLT<Eigen::SparseMatrix<double>> solver(Balance(faces));

  std::vector<Flow> flows;
  for (const Loading& loading : loadings)
  {
    Grid inflow = Grid::Zero(width, height);
    inflow.row(0) += faces.AlongX.row(0) * loading.Left.array().transpose();
    inflow.row(width - 1) += faces.AlongX.row(width) * loading.Right.array().transpose();
    const Vector solution = solver.solve(Vector::Map(inflow.data(), inflow.size()));

    // With a ring around it that holds the boundary values.
    Grid pressure = Grid::Zero(width + 2, height + 2);
    pressure.block(1, 1, width, height) = Grid::Map(solution.data(), width, height);
    pressure.row(0).segment(1, height) = loading.Left;
    pressure.row(width + 1).segment(1, height) = loading.Right;
    const Grid dropX =
      pressure.block(0, 1, width + 1, height) - pressure.block(1, 1, width + 1, height);
    const Grid dropY =
      pressure.block(1, 0, width, height + 1) - pressure.block(1, 1, width, height + 1);
    flows.push_back({ (faces.AlongX * dropX).cast<float>(), (faces.AlongY * dropY).cast<float>() });
  }
  return flows;
}

} // namespace multiscale
