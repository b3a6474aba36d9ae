// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include <string>
#include <vector>

class vtkSMProxy;
class vtkSMSourceProxy;

namespace multiscale
{

/// Switches on only the `strongest` curves of a line chart, with their bands.
void StyleChart(vtkSMProxy* chart, const std::vector<std::string>& strongest);

/// Gives a title to each axis of a line chart that has none.
void TitleAxes(vtkSMProxy* view, vtkSMSourceProxy* response);

/// Draws the sites of a new response map as balls, which are pale where nothing has arrived.
void StyleMap(vtkSMProxy* map);

/// Fixes the colours of the array Response between zero and `peak`. The range of any one step would
/// be that of the source, or of next to nothing.
void FixResponseRange(vtkSMProxy* map, double peak);

} // namespace multiscale
