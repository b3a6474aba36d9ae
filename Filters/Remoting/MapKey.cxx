// SPDX-License-Identifier: BSD-3-Clause
#include "MapKey.h"

#include <vtkCamera.h>
#include <vtkMath.h>
#include <vtkVectorOperators.h>

#include <algorithm>
#include <cmath>
#include <sstream>

namespace multiscale
{
namespace
{

constexpr double MetresPerDegree = 111195;

struct ScaleBar
{
  double Pixels = 0;
  std::string Label;
};

/// Where one unit along an axis leads on the screen, from the middle of the map.
vtkVector2d UnitStep(const MapLayer& layer, int axis, const Canvas& canvas)
{
  vtkVector3d there = layer.Facts.Centre;
  there[axis] += 1;
  return canvas.ToPixels(there, layer.Placement) -
    canvas.ToPixels(layer.Facts.Centre, layer.Placement);
}

/// The longest of 1, 2 or 5 times a power of ten that fits into `room` pixels.
ScaleBar RoundBar(const MapLayer& layer, double room, const Canvas& canvas)
{
  const MapFacts& facts = layer.Facts;
  const double unit =
    facts.Geographic ? MetresPerDegree * std::cos(vtkMath::RadiansFromDegrees(facts.Centre[1])) : 1;
  const double longest = room * unit / UnitStep(layer, 0, canvas).Norm();
  if (!std::isnormal(longest) || longest < 0)
  {
    return {};
  }
  const double power = std::pow(10, std::floor(std::log10(longest)));
  const double length = power * (longest >= 5 * power ? 5 : longest >= 2 * power ? 2 : 1);
  const bool kilometres = facts.LengthUnit == "m" && length >= 1000;
  std::ostringstream label;
  label << (kilometres ? length / 1000 : length) << " " << (kilometres ? "km" : facts.LengthUnit);
  return { room * length / longest, label.str() };
}

/// The parts that are to be shown. Lengths are multiples of the height of a letter.
class Key
{
public:
  Key(const MapLayers& layers, vtkCamera* camera, Canvas& canvas)
    : Sheet(canvas)
    , FontSize(layers.front()->FontSize)
    , Letter(this->FontSize * canvas.PixelsPerPoint())
  {
    const auto any = [&](auto holds) { return std::any_of(layers.begin(), layers.end(), holds); };
    const MapLayer& top = *layers.front();
    using North = MapLayer::North;
    if (LooksStraightDown(camera) &&
      !any([](auto* one) { return one->NorthArrow == North::None; }) &&
      any([](auto* one) { return one->Facts.NorthIsKnown || one->NorthArrow == North::AlongY; }))
    {
      this->ToNorth = UnitStep(top, 1, canvas).Normalized();
    }
    // In perspective, each depth has a scale of its own.
    if (LooksStraightDown(camera) && (top.Facts.Flat || camera->GetParallelProjection()) &&
      !any([](auto* one) { return !one->ScaleBar; }))
    {
      this->Bar = RoundBar(top, 14 * this->Letter, canvas);
    }
    if (!any([](auto* one) { return !one->Date; }))
    {
      this->Date = top.Facts.Date;
    }
  }

  void Draw()
  {
    const double arrowWidth = this->ToNorth.Norm() > 0 ? 3.6 * this->Letter : 0;
    const double barHeight = this->Bar.Pixels > 0 ? 2 * this->Letter : 0;
    const double dateHeight = this->Date.empty() ? 0 : 1.4 * this->Letter;
    const double text =
      std::max({ this->Bar.Pixels, this->Prepare(this->Bar.Label), this->Prepare(this->Date) });
    const double textWidth = text > 0 ? text + 1.2 * this->Letter : 0;
    const vtkVector2d size(
      textWidth + arrowWidth, std::max(arrowWidth, barHeight + dateHeight) + 0.5 * this->Letter);
    const std::optional<vtkVector2d> middle = size[0] > 0 ? this->FreeCorner(size) : std::nullopt;
    if (!middle)
    {
      return;
    }
    this->Sheet.Take(BoxAround(*middle, size));
    this->Sheet.FillWithPaper(BoxAround(*middle, size));
    if (arrowWidth > 0)
    {
      this->DrawArrow(*middle + vtkVector2d(textWidth / 2, 0));
    }
    if (barHeight > 0)
    {
      this->DrawBar(*middle + vtkVector2d(-arrowWidth / 2, dateHeight / 2));
    }
    if (dateHeight > 0)
    {
      this->Prepare(this->Date);
      this->Sheet.Write(*middle + vtkVector2d(-arrowWidth / 2, -barHeight / 2));
    }
  }

private:
  /// Gives the text's width.
  double Prepare(const std::string& text, Canvas::Lettering lettering = Canvas::Lettering::Plain)
  {
    return text.empty() ? 0 : this->Sheet.Prepare(text, this->FontSize, lettering)[0];
  }

  /// ParaView has its axes at the lower left, and starts with legends at the lower right.
  std::optional<vtkVector2d> FreeCorner(const vtkVector2d& size) const
  {
    const vtkVector2d low = 0.5 * (size + vtkVector2d(this->Letter));
    const vtkVector2d high = this->Sheet.Size() - low;
    for (const vtkVector2d& middle : { high, vtkVector2d(low[0], high[1]),
           vtkVector2d(high[0], low[1]), vtkVector2d((low[0] + high[0]) / 2, high[1]), low })
    {
      if (this->Sheet.IsFree(BoxAround(middle, size)))
      {
        return middle;
      }
    }
    return std::nullopt;
  }

  void DrawArrow(const vtkVector2d& middle)
  {
    const vtkVector2d up = this->Letter * this->ToNorth;
    for (const double side : { -0.6, 0.6 })
    {
      const vtkVector2d wing = side * vtkVector2d(up[1], -up[0]);
      this->Sheet.FillWithInk({ middle + 0.5 * up, middle - 1.6 * up + wing, middle - 1.1 * up });
    }
    this->Prepare("N", Canvas::Lettering::Bold);
    this->Sheet.Write(middle + 1.15 * up);
  }

  void DrawBar(const vtkVector2d& middle)
  {
    const double left = middle[0] - this->Bar.Pixels / 2;
    const double bottom = middle[1] - 0.7 * this->Letter;
    const auto fill = [&](double begin, double width, double height)
    {
      this->Sheet.FillWithInk({ { begin, bottom }, { begin + width, bottom },
        { begin + width, bottom + height }, { begin, bottom + height } });
    };
    const double line = 0.17 * this->Letter;
    fill(left, this->Bar.Pixels, line);
    fill(left, line, 0.6 * this->Letter);
    fill(left + this->Bar.Pixels - line, line, 0.6 * this->Letter);
    this->Prepare(this->Bar.Label);
    this->Sheet.Write(middle + vtkVector2d(0, 0.25 * this->Letter));
  }

  Canvas& Sheet;
  int FontSize;
  double Letter;
  vtkVector2d ToNorth{ 0, 0 };
  ScaleBar Bar;
  std::string Date;
};

} // namespace

bool LooksStraightDown(vtkCamera* camera)
{
  // Within 2.5 degrees, which shortens a length by a thousandth.
  return camera->GetDirectionOfProjection()[2] < -0.999;
}

void DrawKey(const MapLayers& layers, vtkCamera* camera, Canvas& canvas)
{
  Key(layers, camera, canvas).Draw();
}

} // namespace multiscale
