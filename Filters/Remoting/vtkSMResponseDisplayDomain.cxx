// SPDX-License-Identifier: BSD-3-Clause
#include "vtkSMResponseDisplayDomain.h"

#include <vtkCommand.h>
#include <vtkDataObject.h>
#include <vtkNew.h>
#include <vtkObjectFactory.h>
#include <vtkSMPVRepresentationProxy.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMProxyIterator.h>
#include <vtkSMProxyManager.h>
#include <vtkSMSessionProxyManager.h>
#include <vtkSMStringVectorProperty.h>
#include <vtkSMTimeKeeperProxy.h>
#include <vtkSMTransferFunctionProxy.h>
#include <vtkStringList.h>

#include <array>
#include <map>
#include <string_view>

vtkStandardNewMacro(vtkSMResponseDisplayDomain);

namespace
{

using Texts = std::vector<std::string>;

vtkSMStringVectorProperty* TextProperty(vtkSMProxy* proxy, const char* name)
{
  return vtkSMStringVectorProperty::SafeDownCast(proxy->GetProperty(name));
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
  vtkNew<vtkSMProxyIterator> others;
  others->SetSessionProxyManager(deleted->GetSessionProxyManager());
  others->SetModeToOneGroup();
  for (others->Begin("sources"); !others->IsAtEnd(); others->Next())
  {
    vtkSMProxy* other = others->GetProxy();
    if (other != deleted && std::string_view(other->GetXMLName()) == deleted->GetXMLName())
    {
      SuppressTimesUpstream(other, true);
    }
  }
}

// A chart's property lists each series' name, followed by its values.
void SetSeries(vtkSMProxy* chart, const char* property, const std::map<std::string, Texts>& series)
{
  vtkSMStringVectorProperty* list = TextProperty(chart, property);
  const Texts& before = list->GetElements();
  const std::size_t stride = 1 + series.begin()->second.size();
  Texts after;
  for (std::size_t name = 0; name + stride <= before.size(); name += stride)
  {
    if (series.count(before[name]) == 0)
    {
      after.insert(after.end(), before.begin() + name, before.begin() + name + stride);
    }
  }
  for (const auto& [name, values] : series)
  {
    after.push_back(name);
    after.insert(after.end(), values.begin(), values.end());
  }
  list->SetElements(after);
}

// Each curve is a thick line, and its band two dotted ones of the same colour, outside the legend.
void StyleChart(vtkSMProxy* chart, const Texts& strongest)
{
  // Okabe and Ito's, which readers with any kind of colour vision can tell apart.
  const std::array<Texts, 5> palette{ { { "0", "0.447", "0.698" }, { "0.835", "0.369", "0" },
    { "0", "0.62", "0.451" }, { "0.8", "0.475", "0.655" }, { "0.902", "0.624", "0" } } };
  std::map<std::string, Texts> colours, labels, styles, widths;
  Texts visible;
  for (std::size_t rank = 0; rank < strongest.size(); ++rank)
  {
    for (const char* suffix : { "", " (lower)", " (upper)" })
    {
      const std::string name = strongest[rank] + suffix;
      const bool band = name != strongest[rank];
      visible.insert(visible.end(), { name, "1" });
      colours[name] = palette[rank % palette.size()];
      labels[name] = { band ? "" : name };
      styles[name] = { band ? "3" : "1" };
      widths[name] = { band ? "1" : "2" };
    }
  }
  const Texts& listed = TextProperty(chart, "SeriesVisibility")->GetElements();
  for (std::size_t name = 0; name < listed.size(); name += 2)
  {
    if (colours.count(listed[name]) == 0)
    {
      visible.insert(visible.end(), { listed[name], "0" });
    }
  }
  TextProperty(chart, "SeriesVisibility")->SetElements(visible);
  SetSeries(chart, "SeriesColor", colours);
  SetSeries(chart, "SeriesLabel", labels);
  SetSeries(chart, "SeriesLineStyle", styles);
  SetSeries(chart, "SeriesLineThickness", widths);
}

void StyleMap(vtkSMProxy* map, double peak, bool isNew)
{
  if (isNew)
  {
    vtkSMPropertyHelper(map, "PointSize").Set(14);
    vtkSMPropertyHelper(map, "RenderPointsAsSpheres").Set(1);
  }
  // The range of any one step would be that of the source, or of next to nothing.
  const char* array = vtkSMPropertyHelper(map, "ColorArrayName").GetInputArrayNameToProcess();
  vtkSMProxy* colours = vtkSMPropertyHelper(map, "LookupTable").GetAsProxy();
  if (colours && array && std::string_view(array) == "Response" && peak > 0)
  {
    constexpr int never = -1;
    vtkSMPropertyHelper(colours, "AutomaticRescaleRangeMode").Set(never);
    vtkSMTransferFunctionProxy::RescaleTransferFunction(colours, 0, peak);
  }
}

} // namespace

vtkSMResponseDisplayDomain::~vtkSMResponseDisplayDomain()
{
  for (const unsigned long observer : this->ManagerObservers)
  {
    if (this->Manager)
    {
      this->Manager->RemoveObserver(observer);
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
  if (this->Manager || !response || response->IsPrototype() || !response->GetSessionProxyManager())
  {
    return;
  }
  this->Manager = response->GetSessionProxyManager();
  for (const auto event : { vtkCommand::RegisterEvent, vtkCommand::UnRegisterEvent })
  {
    this->ManagerObservers.push_back(
      this->Manager->AddObserver(event, this, &vtkSMResponseDisplayDomain::OnRegistration));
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
    this->Style(change.Proxy, true);
  }
}

void vtkSMResponseDisplayDomain::OnNewData()
{
  vtkSMProxy* response = this->Response();
  // The GUI does this on Apply, but a script that sets a property does not.
  response->UpdatePropertyInformation();
  const Texts& strongest = TextProperty(response, "StrongestCurves")->GetElements();
  const double peak = vtkSMPropertyHelper(response, "HighestPeak").GetAsDouble();
  const bool changed =
    !this->Strongest.empty() && (strongest != this->Strongest || peak != this->Peak);
  this->Strongest = strongest;
  this->Peak = peak;
  for (unsigned int consumer = 0; changed && consumer < response->GetNumberOfConsumers();
       ++consumer)
  {
    this->Style(response->GetConsumerProxy(consumer), false);
  }
}

void vtkSMResponseDisplayDomain::Style(vtkSMProxy* representation, bool isNew)
{
  if (representation->GetProperty("SeriesLineStyle") && !this->Strongest.empty())
  {
    StyleChart(representation, this->Strongest);
    representation->UpdateVTKObjects();
  }
  else if (vtkSMPVRepresentationProxy::SafeDownCast(representation))
  {
    StyleMap(representation, this->Peak, isNew);
    representation->UpdateVTKObjects();
  }
}
