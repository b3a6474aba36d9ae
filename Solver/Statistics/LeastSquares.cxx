// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Statistics/LeastSquares.h"

#include "Solver/Core/Random.h"

#include <ceres/tiny_solver.h>

namespace multiscale
{
namespace
{

/// The form in which Ceres' solver for small dense problems takes a function.
struct CeresFunction
{
  using Scalar = double;
  enum
  {
    NUM_RESIDUALS = Eigen::Dynamic,
    NUM_PARAMETERS = Eigen::Dynamic
  };

  int NumResiduals() const { return this->Rows; }
  int NumParameters() const { return this->Columns; }

  // NOLINTNEXTLINE(readability-non-const-parameter): the maps write through the pointers.
  bool operator()(const double* parameters, double* residuals, double* jacobian) const
  {
    Eigen::Map<Matrix> slopes(jacobian, this->Rows, jacobian ? this->Columns : 0);
    slopes.setZero();
    if (!Vector::Map(parameters, this->Columns).allFinite())
    {
      // The solver then rejects the step.
      Vector::Map(residuals, this->Rows).setConstant(Missing);
      return false;
    }
    this->Function(Vector::Map(parameters, this->Columns), Vector::Map(residuals, this->Rows),
      jacobian ? &slopes : nullptr);
    return true;
  }

  const ResidualFunction& Function;
  Index Rows;
  Index Columns;
};

} // namespace

bool MinimiseSquares(const ResidualFunction& function, Index rows, int iterations, double tolerance,
  Vector& parameters)
{
  using Solver = ceres::TinySolver<CeresFunction, Eigen::LLT<Matrix>>;
  Solver solver;
  solver.options.max_num_iterations = iterations + 1;
  solver.options.function_tolerance = tolerance;
  // Ceres' default is made for a start near the solution. Ours would waste steps shrinking it.
  solver.options.initial_trust_region_radius = 100;
  const CeresFunction adapter{ function, rows, parameters.size() };
  return solver.Solve(adapter, &parameters).status != Solver::HIT_MAX_ITERATIONS;
}

Curvature CurvatureAt(const ResidualFunction& function, Index rows, const Vector& parameters)
{
  Vector residuals(rows);
  Matrix jacobian(rows, parameters.size());
  CeresFunction{ function, rows, parameters.size() }(
    parameters.data(), residuals.data(), jacobian.data());
  return { residuals.squaredNorm(), jacobian.transpose() * jacobian };
}

Matrix DrawGaussian(const Matrix& precision, Index count, int seed, Index stream)
{
  RandomEngine engine = RandomStream(seed, stream);
  std::normal_distribution<double> normal;
  Matrix draws(precision.rows(), count);
  for (Index column = 0; column < count; ++column)
  {
    for (Index row = 0; row < draws.rows(); ++row)
    {
      draws(row, column) = column % 2 == 0 ? normal(engine) : -draws(row, column - 1);
    }
  }
  precision.llt().matrixU().solveInPlace(draws);
  return draws;
}

Matrix InverseOf(const Matrix& matrix)
{
  return matrix.llt().solve(Matrix::Identity(matrix.rows(), matrix.cols()));
}

} // namespace multiscale
