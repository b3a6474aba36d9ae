// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Paper/PaperOptions.h"
#include "Solver/Prepare/PrepareOptions.h"
#include "Solver/Transport/TransportOptions.h"

namespace multiscale
{

constexpr int MaximumComponents = 500;
constexpr int MaximumLags = 1000;
constexpr int MaximumReplicates = 2000;
constexpr int MaximumCommonDrivers = 20;
constexpr int MaximumNeighbours = 200;

enum class FitMethod
{
  Transport,
  ConvectionDiffusionPenalty,
  GroupLasso,
  FlatVar
};

enum class NetworkKind
{
  General,
  River ///< At most one outlet per site, and no cycle.
};

/// All settings of a fit. An untouched struct works.
struct Options
{
  FitMethod Method = FitMethod::Transport;
  NetworkKind Network = NetworkKind::General;

  /// K. Zero chooses it.
  int NumberOfComponents = 0;

  /// P and Q, the longest lags between components and between sites, in steps. Zero chooses them.
  int GlobalLags = 0;
  int LocalLags = 0;

  /// Bootstrap replicates, for confidence, intervals and bands. Zero turns them off.
  int Replicates = 100;

  /// Also report training, test and forecast errors, which takes further fits.
  bool ComputeErrors = false;

  /// The same seed gives the same result on any number of threads.
  int Seed = 0;

  /// Zero uses every core.
  int Threads = 0;

  /// Seconds after which the best fit so far is returned. Zero sets no limit.
  double TimeLimit = 0;

  PrepareOptions Preparation;
  TransportOptions Transport;
  PaperOptions Paper;
};

/// Throws Error, naming the field, its value and its range, if a setting is out of range.
void Validate(const Options& options);

} // namespace multiscale
