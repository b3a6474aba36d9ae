// SPDX-License-Identifier: BSD-3-Clause
#include "vtkGraphArrowsRepresentation.h"

#include "DepthBand.h"
#include "MapKey.h"
#include "MapOverlay.h"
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

  vtkNew<vtkOpenGLPolyDataMapper> BackingMapper;
  vtkNew<vtkActor> Backing;

  multiscale::MapLayer Layer;
  vtkWeakPointer<multiscale::MapOverlay> Overlay;
  bool InFront = true;

  ~vtkInternals() { this->HideLayer(); }

  void HideLayer()
  {
    if (this->Overlay)
    {
      this->Overlay->Hide(&this->Layer);
    }
  }

  void SetUpBacking()
  {
    this->BackingMapper->SetScalarModeToUseCellData();
    this->BackingMapper->SetPointIdArrayName("vtkOriginalPointIds");
    this->BackingMapper->SetCellIdArrayName("vtkOriginalCellIds");
    this->Backing->SetMapper(this->BackingMapper);
    this->Backing->SetUserMatrix(this->Layer.Placement);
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
  if (!std::equal(placement->GetData(), placement->GetData() + 16,
        this->Internals->Layer.Placement->GetData()))
  {
    this->Internals->Layer.Placement->DeepCopy(placement);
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
  vtkPVView::SetPiece(inInfo, this, backing, 0, vtkGraphArrows::BACKING);
  for (const int port : { vtkGraphArrows::NAMES, vtkGraphArrows::FACTS })
  {
    vtkPVView::SetPiece(inInfo, this, this->Internals->Shapes->GetOutput(port), 0, port);
    vtkPVRenderView::SetDeliverToClientAndRenderingProcesses(
      inInfo, this, /*deliver_to_client=*/true, /*gather=*/true, port);
  }
  // The backing encloses the arrows, and has the sites that no arrow touches.
  vtkPVRenderView::SetGeometryBounds(
    inInfo, this, backing->GetBounds(), this->Internals->Layer.Placement);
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

  const auto delivered = [&](int port)
  { return vtkPolyData::SafeDownCast(vtkPVView::GetDeliveredPiece(inInfo, this, port)); };
  const auto facts = multiscale::Unpack(delivered(vtkGraphArrows::FACTS));
  if (!facts)
  {
    internals.HideLayer();
    return;
  }
  internals.Layer.Facts = *facts;
  internals.Layer.Names = delivered(vtkGraphArrows::NAMES);
  vtkRenderer* renderer =
    vtkPVRenderView::SafeDownCast(this->GetView())->GetNonCompositedRenderer();
  internals.Overlay = multiscale::MapOverlay::Of(renderer);
  internals.Overlay->Show(&internals.Layer);

  const bool inFront =
    internals.InFront && multiscale::LooksStraightDown(renderer->GetActiveCamera());
  multiscale::SetInFront(this->Actor, facts->Kind, inFront);
  multiscale::SetInFront(internals.Backing, facts->Kind, inFront);
}

void vtkGraphArrowsRepresentation::SetVisibility(bool visible)
{
  this->Superclass::SetVisibility(visible);
  this->Internals->Backing->SetVisibility(visible);
  if (!visible)
  {
    this->Internals->HideLayer();
  }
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
  this->Internals->Layer.FontSize = std::clamp(points, 1, 200);
}

void vtkGraphArrowsRepresentation::SetNameArray(const char* name)
{
  this->Internals->Shapes->SetNameArray(name ? name : "");
  this->MarkModified();
}

void vtkGraphArrowsRepresentation::SetTrueProportions(bool on)
{
  this->Internals->Shapes->SetTrueProportions(on);
  this->MarkModified();
}

void vtkGraphArrowsRepresentation::SetInFront(bool on)
{
  this->Internals->InFront = on;
}

void vtkGraphArrowsRepresentation::SetScaleBar(bool on)
{
  this->Internals->Layer.ScaleBar = on;
}

void vtkGraphArrowsRepresentation::SetNorthArrow(int choice)
{
  this->Internals->Layer.NorthArrow = static_cast<multiscale::MapLayer::North>(choice);
}

void vtkGraphArrowsRepresentation::SetShowDate(bool on)
{
  this->Internals->Layer.Date = on;
}

bool vtkGraphArrowsRepresentation::AddToView(vtkView* view)
{
  if (auto* renderView = vtkPVRenderView::SafeDownCast(view))
  {
    renderView->GetRenderer()->AddActor(this->Internals->Backing);
    renderView->RegisterPropForHardwareSelection(this, this->Internals->Backing);
  }
  return this->Superclass::AddToView(view);
}

bool vtkGraphArrowsRepresentation::RemoveFromView(vtkView* view)
{
  if (auto* renderView = vtkPVRenderView::SafeDownCast(view))
  {
    renderView->GetRenderer()->RemoveActor(this->Internals->Backing);
    renderView->UnRegisterPropForHardwareSelection(this, this->Internals->Backing);
    this->Internals->HideLayer();
  }
  return this->Superclass::RemoveFromView(view);
}
