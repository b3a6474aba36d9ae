// SPDX-License-Identifier: BSD-3-Clause
#pragma once

class vtkPVDataInformation;
class vtkSMProperty;
class vtkSMSourceProxy;

namespace multiscale
{

/// What a writer is offered, as far as the client can tell.
class WriterInput
{
public:
  explicit WriterInput(vtkSMProperty* input);

  bool IsGraph() const;

  /// A table or a map, straight from one of this plugin's filters.
  bool IsResult() const;

  /// No points, behind one of this plugin's filters: what an error or an abort leaves.
  bool IsFailure() const;

private:
  vtkSMSourceProxy* Producer = nullptr;
  vtkPVDataInformation* Data = nullptr;
};

} // namespace multiscale
