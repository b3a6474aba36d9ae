// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Paper/KMeans.h"

#include "Solver/Statistics/Filtering.h"

#include <algorithm>
#include <numeric>

namespace multiscale
{

std::vector<int> KMeans(const Series& values, int count, RandomEngine& engine)
{
  Series known(values.rows(), values.cols());
  for (Index site = 0; site < values.cols(); ++site)
  {
    known.col(site) = ZeroFilled(values.col(site));
  }
  std::vector<int> seeds(values.cols());
  std::iota(seeds.begin(), seeds.end(), 0);
  std::shuffle(seeds.begin(), seeds.end(), engine);
  seeds.resize(count);
  Series centres = known(Eigen::all, seeds);

  std::vector<int> labels;
  for (int round = 0; round < 30; ++round)
  {
    const Eigen::MatrixXf nearness =
      (known.transpose() * centres).rowwise() - centres.colwise().squaredNorm() / 2;
    const std::vector<int> next = AssignRows(nearness.cast<double>());
    if (next == labels)
    {
      break;
    }
    labels = next;
    centres.setZero();
    Signal sizes = Signal::Zero(count);
    for (Index site = 0; site < values.cols(); ++site)
    {
      centres.col(labels[site]) += known.col(site);
      ++sizes(labels[site]);
    }
    centres *= sizes.cwiseInverse().asDiagonal();
  }
  return labels;
}

std::vector<int> AssignRows(const Matrix& preferences)
{
  std::vector<int> labels(preferences.rows()), sizes(preferences.cols(), 0);
  for (Index row = 0; row < preferences.rows(); ++row)
  {
    preferences.row(row).maxCoeff(&labels[row]);
    ++sizes[labels[row]];
  }
  for (int column = 0; column < preferences.cols(); ++column)
  {
    if (sizes[column] > 0)
    {
      continue;
    }
    const Vector loss = Vector::NullaryExpr(preferences.rows(),
      [&](Index row)
      {
        return sizes[labels[row]] > 1 ? preferences(row, labels[row]) - preferences(row, column)
                                      : std::numeric_limits<double>::infinity();
      });
    Index moved = 0;
    loss.minCoeff(&moved);
    --sizes[labels[moved]];
    ++sizes[labels[moved] = column];
  }
  return labels;
}

} // namespace multiscale
