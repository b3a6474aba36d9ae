// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include <string>

class vtkDataObject;
class vtkPolyData;

namespace multiscale
{

// Tables that are safe to open in a spreadsheet or a database. Text is quoted, and gains a leading
// apostrophe where it would pass for a formula. No two titles differ only in their case. Missing
// numbers are empty cells. Rows of edges and of sites end in their units.

/// A tab for .tsv and .txt, as in ParaView's own writer, and else a comma.
char SeparatorFor(const std::string& fileName);

/// The names of the ends, and every cell array.
std::string EdgesAsCsv(vtkPolyData* graph, char separator);

/// The name, the position and every point array.
std::string SitesAsCsv(vtkPolyData* graph, char separator);

/// The columns of a table, or the arrays and coordinates of points, under ParaView's own titles.
std::string RowsAsCsv(vtkDataObject* data, char separator, bool unitsInTitles);

} // namespace multiscale
