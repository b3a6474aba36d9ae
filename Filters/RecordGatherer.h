// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Record.h"

#include <vtkSmartPointer.h>

#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

class vtkDataObject;
class vtkDataSet;
class vtkPolyData;

namespace multiscale
{

/// Which numbers of a data set are the signal.
struct SignalChoice
{
  std::string Array;  ///< Empty takes the active scalars, else the first numeric array.
  int Component = -1; ///< Negative takes a vector's magnitude.

  bool operator==(const SignalChoice& other) const
  {
    return this->Array == other.Array && this->Component == other.Component;
  }
};

/// Builds a record from the time steps of any data set, plain or composite. Throws Error.
class RecordGatherer
{
public:
  RecordGatherer(const std::vector<double>& times, SignalChoice signal);

  void Add(Index step, vtkDataObject* data);

  /// Call it once, after the last step.
  std::shared_ptr<const Record> Finish();

  /// One point per site, with all arrays but the signal as they were when it first appeared.
  vtkPolyData* GetSites() const { return this->Sites; }

private:
  void AddFields(Index step, vtkDataObject* data);
  Index AddPoints(Index step, vtkDataSet* block, std::size_t blockNumber, Index firstOrdinal);
  Index FindSiteById(Index step, vtkDataSet* block, vtkIdType point, std::string id);
  Index FindSiteByOrder(Index step, vtkDataSet* block, vtkIdType point, Index ordinal);
  Index AddSite(Index step, vtkDataSet* block, vtkIdType point);
  bool LiesAt(Index site, vtkDataSet* block, vtkIdType point) const;
  [[noreturn]] void RefuseChangedPoints(Index step) const;

  SignalChoice Signal;
  Record Result;
  RowMatrix Values; ///< Has spare columns while sites may still appear.
  vtkSmartPointer<vtkPolyData> Sites;
  std::unordered_map<std::string, Index> SiteOfId;
  std::vector<Index> LastSeen; ///< Per site, the step.
};

} // namespace multiscale
