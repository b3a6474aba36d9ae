// SPDX-License-Identifier: BSD-3-Clause
#include "ResponseStyle.h"

#include "Filters/ArrayNames.h"

#include <vtkDataObject.h>
#include <vtkNew.h>
#include <vtkPVArrayInformation.h>
#include <vtkPVDataInformation.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMSourceProxy.h>
#include <vtkSMStringVectorProperty.h>
#include <vtkSMTransferFunctionManager.h>
#include <vtkSMTransferFunctionProxy.h>

#include <array>
#include <map>
#include <string_view>

namespace multiscale
{
namespace
{

using Texts = std::vector<std::string>;

constexpr int NeverRescale = -1;

vtkSMStringVectorProperty* TextProperty(vtkSMProxy* proxy, const char* name)
{
  return vtkSMStringVectorProperty::SafeDownCast(proxy->GetProperty(name));
}

/// The array that a filter's map shows over time.
const char* ShownArray(vtkSMProxy* filter)
{
  const bool forecast = filter && std::string_view(filter->GetXMLName()) == "GraphForecast";
  return forecast ? "Forecast" : arrays::Response;
}

std::string UnitInBrackets(vtkSMSourceProxy* filter, const char* array)
{
  vtkPVArrayInformation* units =
    filter->GetDataInformation(0)->GetArrayInformation(array, vtkDataObject::FIELD);
  const std::string unit =
    units && units->GetNumberOfStringValues() > 0 ? units->GetStringValue(0) : "";
  return unit.empty() ? "" : " (" + unit + ")";
}

vtkSMProxy* ResponseColours(vtkSMProxy* map)
{
  return vtkNew<vtkSMTransferFunctionManager>()->GetColorTransferFunction(
    ShownArray(vtkSMPropertyHelper(map, "Input").GetAsProxy()), map->GetSessionProxyManager());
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

} // namespace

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
    for (const char* suffix : { "", arrays::LowerSuffix, arrays::UpperSuffix })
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
  chart->UpdateVTKObjects();
}

void TitleAxes(vtkSMProxy* view, vtkSMSourceProxy* response)
{
  const bool spill = std::string_view(ShownArray(response)) == arrays::Response;
  const std::string time =
    (spill ? "Time since the release" : "Time") + UnitInBrackets(response, arrays::TimeUnit);
  // A spill may be one abstract unit, but a forecast is always in the record's own.
  const std::string shown =
    ShownArray(response) + (spill ? "" : UnitInBrackets(response, arrays::ValueUnit));
  for (const auto& [axis, title] :
    { std::pair("BottomAxisTitle", time.c_str()), std::pair("LeftAxisTitle", shown.c_str()) })
  {
    vtkSMPropertyHelper property(view, axis);
    if (!property.GetAsString() || *property.GetAsString() == '\0')
    {
      property.Set(title);
    }
  }
  view->UpdateVTKObjects();
}

void StyleMap(vtkSMProxy* map)
{
  // The balls matter here, and the arrows only show the way.
  vtkSMPropertyHelper(map, "SiteSize").Set(1.6);
  vtkSMPropertyHelper(map, "ArrowWidth").Set(0.5);
  map->UpdateVTKObjects();

  // Colours that an earlier map has set up may since have been changed by the user.
  vtkSMProxy* colours = ResponseColours(map);
  vtkSMPropertyHelper rescaling(colours, "AutomaticRescaleRangeMode");
  if (rescaling.GetAsInt() != NeverRescale)
  {
    // Rows of a share of the peak, red, green and blue. Most sites see only a small share.
    const std::array<double, 16> points{ 0, 0.85, 0.85, 0.85, 0.1, 1, 0.85, 0.2, 0.4, 0.95, 0.35,
      0.05, 1, 0.5, 0, 0.15 };
    vtkSMPropertyHelper(colours, "RGBPoints").Set(points.data(), points.size());
    vtkSMPropertyHelper(colours, "ColorSpace").Set("RGB");
    rescaling.Set(NeverRescale);
    colours->UpdateVTKObjects();
  }
}

void FixResponseRange(vtkSMProxy* map, double peak)
{
  if (peak > 0)
  {
    vtkSMTransferFunctionProxy::RescaleTransferFunction(ResponseColours(map), 0, peak);
  }
}

} // namespace multiscale
