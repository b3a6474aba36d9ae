// SPDX-License-Identifier: BSD-3-Clause
#include "vtkGraphArrowsRepresentation.h"

#include "NameLabels.h"
#include "vtkGraphArrows.h"

#include <vtkMatrix4x4.h>
#include <vtkObjectFactory.h>
#include <vtkOpenGLPolyDataMapper.h>
#include <vtkPVLODActor.h>
#include <vtkPVRenderView.h>
#include <vtkPolyData.h>
#include <vtkRenderer.h>

#include <algorithm>

struct vtkGraphArrowsRepresentation::vtkInternals
{
  vtkNew<vtkGraphArrows> Shapes;

  /// That of the arrows' actor, which the user can move and scale.
  vtkNew<vtkMatrix4x4> Placement;

  vtkNew<vtkOpenGLPolyDataMapper> BackingMapper;
  vtkNew<vtkActor> Backing;

  multiscale::NameLabels Names;

  void SetUpBacking()
  {
    this->BackingMapper->SetScalarModeToUseCellData();
    this->BackingMapper->SetPointIdArrayName("vtkOriginalPointIds");
    this->BackingMapper->SetCellIdArrayName("vtkOriginalCellIds");
    this->Backing->SetMapper(this->BackingMapper);
    this->Backing->SetUserMatrix(this->Placement);
    this->Backing->GetProperty()->LightingOff();
    this->Backing->GetProperty()->BackfaceCullingOn();
  }
};

vtkStandardNewMacro(vtkGraphArrowsRepresentation);

vtkGraphArrowsRepresentation::vtkGraphArrowsRepresentation()
  : Internals(std::make_unique<vtkInternals>())
{
  // After the geometry filter, whose arrays of original ids then lead selections to the graph.
  this->Internals->Shapes->SetInputConnection(this->GeometryFilter->GetOutputPort());
  this->MultiBlockMaker->SetInputConnection(
    this->Internals->Shapes->GetOutputPort(vtkGraphArrows::ARROWS));
  this->Internals->SetUpBacking();
}

vtkGraphArrowsRepresentation::~vtkGraphArrowsRepresentation() = default;

int vtkGraphArrowsRepresentation::ProcessViewRequest(
  vtkInformationRequestKey* request, vtkInformation* inInfo, vtkInformation* outInfo)
{
  this->SuppressLOD = true; // A decimated arrow is no arrow.
  if (!this->Superclass::ProcessViewRequest(request, inInfo, outInfo))
  {
    return 0;
  }
  vtkMatrix4x4* placement = this->Actor->GetMatrix();
  if (!std::equal(
        placement->GetData(), placement->GetData() + 16, this->Internals->Placement->GetData()))
  {
    this->Internals->Placement->DeepCopy(placement);
  }
  if (request == vtkPVView::REQUEST_UPDATE())
  {
    this->OfferPieces(inInfo);
  }
  else if (request == vtkPVView::REQUEST_RENDER())
  {
    this->PrepareToRender(inInfo);
  }
  return 1;
}

void vtkGraphArrowsRepresentation::OfferPieces(vtkInformation* inInfo)
{
  vtkPolyData* backing = this->Internals->Shapes->GetOutput(vtkGraphArrows::BACKING);
  vtkPolyData* names = this->Internals->Shapes->GetOutput(vtkGraphArrows::NAMES);
  vtkPVView::SetPiece(inInfo, this, backing, 0, vtkGraphArrows::BACKING);
  vtkPVView::SetPiece(inInfo, this, names, 0, vtkGraphArrows::NAMES);
  vtkPVRenderView::SetDeliverToClientAndRenderingProcesses(
    inInfo, this, /*deliver_to_client=*/true, /*gather=*/true, vtkGraphArrows::NAMES);
  // The backing encloses the arrows, and has the sites that no arrow touches.
  vtkPVRenderView::SetGeometryBounds(
    inInfo, this, backing->GetBounds(), this->Internals->Placement);
}

void vtkGraphArrowsRepresentation::PrepareToRender(vtkInformation* inInfo)
{
  vtkInternals& internals = *this->Internals;
  // Shading would make the colours differ from the legend's. The outlines give the shapes.
  this->Property->LightingOff();

  internals.BackingMapper->SetInputDataObject(
    vtkPVView::GetDeliveredPiece(inInfo, this, vtkGraphArrows::BACKING));
  internals.Backing->GetProperty()->SetOpacity(this->Property->GetOpacity());
  internals.Backing->SetPickable(this->Actor->GetPickable());

  internals.Names.Update(
    vtkPolyData::SafeDownCast(vtkPVView::GetDeliveredPiece(inInfo, this, vtkGraphArrows::NAMES)),
    internals.Placement,
    vtkPVRenderView::SafeDownCast(this->GetView())->GetNonCompositedRenderer());
}

void vtkGraphArrowsRepresentation::SetVisibility(bool visible)
{
  this->Superclass::SetVisibility(visible);
  this->Internals->Backing->SetVisibility(visible);
  this->Internals->Names.GetActor()->VisibilityOff(); // Until there is something to name.
}

void vtkGraphArrowsRepresentation::SetArrowWidth(double factor)
{
  this->Internals->Shapes->SetArrowWidth(factor);
  this->MarkModified();
}

void vtkGraphArrowsRepresentation::SetSiteSize(double factor)
{
  this->Internals->Shapes->SetSiteSize(factor);
  this->MarkModified();
}

void vtkGraphArrowsRepresentation::SetNumberOfNames(int count)
{
  this->Internals->Shapes->SetNumberOfNames(count);
  this->MarkModified();
}

void vtkGraphArrowsRepresentation::SetNameFontSize(int points)
{
  this->Internals->Names.SetFontSize(points);
}

bool vtkGraphArrowsRepresentation::AddToView(vtkView* view)
{
  if (auto* renderView = vtkPVRenderView::SafeDownCast(view))
  {
    renderView->GetRenderer()->AddActor(this->Internals->Backing);
    renderView->RegisterPropForHardwareSelection(this, this->Internals->Backing);
    renderView->GetNonCompositedRenderer()->AddActor(this->Internals->Names.GetActor());
  }
  return this->Superclass::AddToView(view);
}

bool vtkGraphArrowsRepresentation::RemoveFromView(vtkView* view)
{
  if (auto* renderView = vtkPVRenderView::SafeDownCast(view))
  {
    renderView->GetRenderer()->RemoveActor(this->Internals->Backing);
    renderView->UnRegisterPropForHardwareSelection(this, this->Internals->Backing);
    renderView->GetNonCompositedRenderer()->RemoveActor(this->Internals->Names.GetActor());
  }
  return this->Superclass::RemoveFromView(view);
}
