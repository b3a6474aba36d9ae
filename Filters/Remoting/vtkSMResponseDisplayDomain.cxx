// SPDX-License-Identifier: BSD-3-Clause
#include "vtkSMResponseDisplayDomain.h"

#include "ResponseStyle.h"

#include <vtkCommand.h>
#include <vtkNew.h>
#include <vtkObjectFactory.h>
#include <vtkSMPVRepresentationProxy.h>
#include <vtkSMParaViewPipelineControllerWithRendering.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMProxyIterator.h>
#include <vtkSMProxyManager.h>
#include <vtkSMSessionProxyManager.h>
#include <vtkSMStringVectorProperty.h>
#include <vtkSMTimeKeeperProxy.h>
#include <vtkSMViewProxy.h>

#include <string_view>

vtkStandardNewMacro(vtkSMResponseDisplayDomain);

namespace
{

std::vector<vtkSMProxy*> Registered(vtkSMProxy* anyProxy, const char* group)
{
  vtkNew<vtkSMProxyIterator> iterator;
  iterator->SetSessionProxyManager(anyProxy->GetSessionProxyManager());
  iterator->SetModeToOneGroup();
  std::vector<vtkSMProxy*> proxies;
  for (iterator->Begin(group); !iterator->IsAtEnd(); iterator->Next())
  {
    proxies.push_back(iterator->GetProxy());
  }
  return proxies;
}

vtkSMProxy* InputOf(vtkSMProxy* proxy)
{
  return proxy->GetProperty("Input") ? vtkSMPropertyHelper(proxy, "Input").GetAsProxy() : nullptr;
}

// ParaView merges the times of all sources, so the record's would follow the response's.
void SuppressTimesUpstream(vtkSMProxy* response, bool suppress)
{
  vtkSMProxy* keeper =
    response->GetSessionProxyManager()->FindProxy("timekeeper", "misc", "TimeKeeper");
  for (vtkSMProxy* source = InputOf(response); keeper && source; source = InputOf(source))
  {
    vtkSMTimeKeeperProxy::SetSuppressTimeSource(keeper, source, suppress);
  }
}

void RestoreTimesUpstream(vtkSMProxy* deleted)
{
  SuppressTimesUpstream(deleted, false);
  for (vtkSMProxy* other : Registered(deleted, "sources"))
  {
    if (other != deleted && std::string_view(other->GetXMLName()) == deleted->GetXMLName())
    {
      SuppressTimesUpstream(other, true);
    }
  }
}

bool ShowsInput(vtkSMViewProxy* view, vtkSMProxy* filter)
{
  const vtkSMPropertyHelper input(filter, "Input");
  return vtkNew<vtkSMParaViewPipelineControllerWithRendering>()->GetVisibility(
    vtkSMSourceProxy::SafeDownCast(input.GetAsProxy()), input.GetOutputPort(), view);
}

bool IsLineChart(vtkSMProxy* view)
{
  return std::string_view(view->GetXMLName()) == "XYChartView";
}

void HideAllPorts(vtkSMSourceProxy* source, vtkSMViewProxy* view)
{
  vtkNew<vtkSMParaViewPipelineControllerWithRendering> controller;
  for (unsigned int port = 0; source && port < source->GetNumberOfOutputPorts(); ++port)
  {
    if (auto* hidden =
          vtkSMPVRepresentationProxy::SafeDownCast(controller->Hide(source, port, view)))
    {
      hidden->HideScalarBarIfNotNeeded(view);
    }
  }
}

} // namespace

vtkSMResponseDisplayDomain::~vtkSMResponseDisplayDomain()
{
  for (const auto& [subject, observer] : this->Observers)
  {
    if (subject)
    {
      subject->RemoveObserver(observer);
    }
  }
}

vtkSMProxy* vtkSMResponseDisplayDomain::Response()
{
  return this->GetProperty() ? this->GetProperty()->GetParent() : nullptr;
}

void vtkSMResponseDisplayDomain::Update(vtkSMProperty*)
{
  vtkSMProxy* response = this->Response();
  if (!this->Observers.empty() || !response || response->IsPrototype() ||
    !response->GetSessionProxyManager())
  {
    return;
  }
  vtkObject* manager = response->GetSessionProxyManager();
  for (const auto event : { vtkCommand::RegisterEvent, vtkCommand::UnRegisterEvent })
  {
    this->Observers.emplace_back(
      manager, manager->AddObserver(event, this, &vtkSMResponseDisplayDomain::OnRegistration));
  }
  response->AddObserver(vtkCommand::UpdateDataEvent, this, &vtkSMResponseDisplayDomain::OnNewData);
}

void vtkSMResponseDisplayDomain::OnRegistration(vtkObject*, unsigned long event, void* data)
{
  const auto& change = *static_cast<vtkSMProxyManager::RegisteredProxyInformation*>(data);
  vtkSMProxy* response = this->Response();
  // A state file says itself how things are shown.
  if (!response || !change.Proxy || !change.GroupName ||
    response->GetSessionProxyManager()->GetInLoadXMLState())
  {
    return;
  }
  const std::string_view group = change.GroupName;
  if (group == "sources" && change.Proxy == response)
  {
    event == vtkCommand::RegisterEvent ? SuppressTimesUpstream(response, true)
                                       : RestoreTimesUpstream(response);
  }
  else if (group == "representations" && event == vtkCommand::RegisterEvent &&
    InputOf(change.Proxy) == response)
  {
    this->OnNewData();
    if (vtkSMPVRepresentationProxy::SafeDownCast(change.Proxy))
    {
      multiscale::StyleMap(change.Proxy);
    }
    this->WatchViews();
    this->Highlight(change.Proxy);
  }
}

void vtkSMResponseDisplayDomain::OnNewData()
{
  vtkSMProxy* response = this->Response();
  // The GUI does this on Apply, but a script that sets a property does not.
  vtkSMSourceProxy::SafeDownCast(response)->UpdatePipelineInformation();
  const auto& strongest =
    vtkSMStringVectorProperty::SafeDownCast(this->GetProperty())->GetElements();
  const double peak = vtkSMPropertyHelper(response, "HighestPeak").GetAsDouble();
  const bool changed =
    !this->Strongest.empty() && (strongest != this->Strongest || peak != this->Peak);
  this->Strongest = strongest;
  this->Peak = peak;
  for (unsigned int consumer = 0; changed && consumer < response->GetNumberOfConsumers();
       ++consumer)
  {
    // One that has been destroyed stays in the list, as null.
    if (vtkSMProxy* proxy = response->GetConsumerProxy(consumer))
    {
      this->Highlight(proxy);
    }
  }
}

void vtkSMResponseDisplayDomain::Highlight(vtkSMProxy* representation)
{
  if (representation->GetProperty("SeriesLineStyle") && !this->Strongest.empty())
  {
    multiscale::StyleChart(representation, this->Strongest);
  }
  else if (vtkSMPVRepresentationProxy::SafeDownCast(representation))
  {
    multiscale::FixResponseRange(representation, this->Peak);
  }
}

// A new representation is in no view yet, so what concerns its view waits for the next picture.
void vtkSMResponseDisplayDomain::WatchViews()
{
  for (vtkSMProxy* view : Registered(this->Response(), "views"))
  {
    if (IsLineChart(view) || ShowsInput(vtkSMViewProxy::SafeDownCast(view), this->Response()))
    {
      this->Observers.emplace_back(view,
        view->AddObserver(vtkCommand::StartEvent, this, &vtkSMResponseDisplayDomain::OnNextRender));
    }
  }
}

void vtkSMResponseDisplayDomain::OnNextRender(vtkObject* caller, unsigned long, void*)
{
  for (const auto& [subject, observer] : this->Observers)
  {
    if (subject == caller)
    {
      caller->RemoveObserver(observer);
    }
  }
  auto* view = vtkSMViewProxy::SafeDownCast(caller);
  auto* response = vtkSMSourceProxy::SafeDownCast(this->Response());
  if (!response)
  {
    return;
  }
  if (IsLineChart(view) && view->FindRepresentation(response, 1))
  {
    multiscale::TitleAxes(view, response);
  }
  // Apply hides the one graph that is the input. The other would still cover the map.
  else if (view->FindRepresentation(response, 0) && !ShowsInput(view, response))
  {
    HideAllPorts(vtkSMSourceProxy::SafeDownCast(InputOf(response)), view);
  }
}
