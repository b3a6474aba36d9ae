// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "MultiscaleGraphRemotingModule.h" // For the export macro

#include <vtkGeometryRepresentation.h>

#include <memory> // For std::unique_ptr

/// Shows a graph through vtkGraphArrows. The arrows take ParaView's usual colouring, and selecting
/// an arrow or a ball selects the graph's line or point.
class MULTISCALEGRAPHREMOTING_EXPORT vtkGraphArrowsRepresentation : public vtkGeometryRepresentation
{
public:
  static vtkGraphArrowsRepresentation* New();
  vtkTypeMacro(vtkGraphArrowsRepresentation, vtkGeometryRepresentation);

  int ProcessViewRequest(
    vtkInformationRequestKey* request, vtkInformation* inInfo, vtkInformation* outInfo) override;
  void SetVisibility(bool visible) override;

  void SetArrowWidth(double factor);
  void SetSiteSize(double factor);
  void SetNumberOfNames(int count);
  void SetNameArray(const char* name);
  void SetNameFontSize(int points);
  void SetTrueProportions(bool on);
  void SetInFront(bool on);
  void SetScaleBar(bool on);
  void SetNorthArrow(int choice);
  void SetShowDate(bool on);

  vtkGraphArrowsRepresentation(const vtkGraphArrowsRepresentation&) = delete;
  void operator=(const vtkGraphArrowsRepresentation&) = delete;

protected:
  vtkGraphArrowsRepresentation();
  ~vtkGraphArrowsRepresentation() override;

  bool AddToView(vtkView* view) override;
  bool RemoveFromView(vtkView* view) override;

private:
  void OfferPieces(vtkInformation* inInfo);
  void PrepareToRender(vtkInformation* inInfo);

  struct vtkInternals;
  std::unique_ptr<vtkInternals> Internals;
};
