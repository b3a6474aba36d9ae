// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Core/Error.h"

#include <string>
#include <utility>
#include <vector>

namespace multiscale
{

enum class Termination
{
  Failed,
  Aborted,
  Converged,
  IterationLimit,
  FinishedEarly ///< By the time limit or the callback. The model is the best so far.
};

/// One point of a cross-validated search.
struct ValidationPoint
{
  std::string Setting;
  double Value = 0;
  double Error = 0;
  double StandardError = 0;
};

/// What a fit chose, how it ended and what the user should know.
struct Summary
{
  Termination Outcome = Termination::Failed;
  std::string Reason = "The fit did not run.";

  /// Of the alternating fit.
  int Iterations = 0;
  std::vector<double> Objective;

  /// Chosen settings under their property names, errors, and sites left out, in order.
  std::vector<std::pair<std::string, std::string>> Entries;
  std::vector<std::string> Warnings;
  std::vector<ValidationPoint> Validation;

  template <typename... Parts>
  void Note(std::string name, const Parts&... value)
  {
    this->Entries.emplace_back(std::move(name), Text(value...));
  }

  /// Adds the entries, warnings and validation points of a part of the fit.
  void Append(const Summary& part)
  {
    this->Entries.insert(this->Entries.end(), part.Entries.begin(), part.Entries.end());
    this->Warnings.insert(this->Warnings.end(), part.Warnings.begin(), part.Warnings.end());
    this->Validation.insert(this->Validation.end(), part.Validation.begin(), part.Validation.end());
  }

  bool HasModel() const
  {
    return this->Outcome != Termination::Failed && this->Outcome != Termination::Aborted;
  }
};

} // namespace multiscale
