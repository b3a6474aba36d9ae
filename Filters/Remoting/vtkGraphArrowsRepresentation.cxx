// SPDX-License-Identifier: BSD-3-Clause
#include "vtkGraphArrowsRepresentation.h"

#include "vtkGraphArrows.h"

#include <vtkActor2D.h>
#include <vtkLabelPlacementMapper.h>
#include <vtkMatrix4x4.h>
#include <vtkMatrixToLinearTransform.h>
#include <vtkObjectFactory.h>
#include <vtkOpenGLPolyDataMapper.h>
#include <vtkPVLODActor.h>
#include <vtkPVRenderView.h>
#include <vtkPointData.h>
#include <vtkPointSetToLabelHierarchy.h>
#include <vtkPolyData.h>
#include <vtkRenderer.h>
#include <vtkTextProperty.h>
#include <vtkTransformFilter.h>

#include <algorithm>

struct vtkGraphArrowsRepresentation::vtkInternals
{
  vtkNew<vtkGraphArrows> Shapes;

  /// That of the arrows' actor, which the user can move and scale.
  vtkNew<vtkMatrix4x4> Placement;

  vtkNew<vtkOpenGLPolyDataMapper> BackingMapper;
  vtkNew<vtkActor> Backing;

  vtkNew<vtkTransformFilter> PlacedNames;
  vtkNew<vtkPointSetToLabelHierarchy> RankedNames;
  vtkNew<vtkActor2D> Names;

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

  void SetUpNames()
  {
    vtkNew<vtkMatrixToLinearTransform> transform;
    transform->SetInput(this->Placement);
    this->PlacedNames->SetTransform(transform);
    this->RankedNames->SetInputConnection(this->PlacedNames->GetOutputPort());
    vtkTextProperty* font = this->RankedNames->GetTextProperty();
    font->SetColor(0.1, 0.1, 0.12);
    font->SetBackgroundColor(1, 1, 1);
    font->SetJustificationToCentered();

    // It leaves out names that would overlap. Zooming in brings them back.
    vtkNew<vtkLabelPlacementMapper> mapper;
    mapper->SetInputConnection(this->RankedNames->GetOutputPort());
    mapper->SetMaximumLabelFraction(1);
    this->Names->SetMapper(mapper);
    this->Names->PickableOff();
  }

  void ShowNames(vtkPolyData* names)
  {
    this->Names->SetVisibility(names && names->GetNumberOfPoints() > 0);
    if (!this->Names->GetVisibility())
    {
      return;
    }
    const bool onBalls = names->GetPointData()->HasArray("Number");
    this->PlacedNames->SetInputData(names);
    this->RankedNames->SetLabelArrayName(onBalls ? "Number" : "Name");
    vtkTextProperty* font = this->RankedNames->GetTextProperty();
    font->SetVerticalJustification(onBalls ? VTK_TEXT_CENTERED : VTK_TEXT_BOTTOM);
    font->SetBackgroundOpacity(onBalls ? 0 : 0.75);
    font->SetBold(onBalls);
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
  this->Internals->SetUpNames();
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

  internals.ShowNames(
    vtkPolyData::SafeDownCast(vtkPVView::GetDeliveredPiece(inInfo, this, vtkGraphArrows::NAMES)));
}

void vtkGraphArrowsRepresentation::SetVisibility(bool visible)
{
  this->Superclass::SetVisibility(visible);
  this->Internals->Backing->SetVisibility(visible);
  this->Internals->Names->VisibilityOff(); // Until there is something to name.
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
  this->Internals->RankedNames->GetTextProperty()->SetFontSize(points);
  this->Internals->RankedNames->Modified();
}

bool vtkGraphArrowsRepresentation::AddToView(vtkView* view)
{
  if (auto* renderView = vtkPVRenderView::SafeDownCast(view))
  {
    renderView->GetRenderer()->AddActor(this->Internals->Backing);
    renderView->RegisterPropForHardwareSelection(this, this->Internals->Backing);
    renderView->GetNonCompositedRenderer()->AddActor(this->Internals->Names);
  }
  return this->Superclass::AddToView(view);
}

bool vtkGraphArrowsRepresentation::RemoveFromView(vtkView* view)
{
  if (auto* renderView = vtkPVRenderView::SafeDownCast(view))
  {
    renderView->GetRenderer()->RemoveActor(this->Internals->Backing);
    renderView->UnRegisterPropForHardwareSelection(this, this->Internals->Backing);
    renderView->GetNonCompositedRenderer()->RemoveActor(this->Internals->Names);
  }
  return this->Superclass::RemoveFromView(view);
}
