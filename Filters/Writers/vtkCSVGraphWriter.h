// SPDX-License-Identifier: BSD-3-Clause
/**
 * @class vtkCSVGraphWriter
 * @brief Writes a graph's edges or sites as a table that is safe to open in a spreadsheet.
 *
 * Text is always quoted, and gains a leading apostrophe where a spreadsheet would take it for a
 * formula. Missing numbers are empty cells.
 */
#pragma once

#include "vtkGraphFileWriter.h"

class MULTISCALEGRAPHFILTERS_EXPORT vtkCSVGraphWriter : public vtkGraphFileWriter
{
public:
  static vtkCSVGraphWriter* New();
  vtkTypeMacro(vtkCSVGraphWriter, vtkGraphFileWriter);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  enum RowKinds
  {
    EDGES, ///< The names of the ends, and every cell array.
    SITES  ///< The position and every point array.
  };
  vtkSetClampMacro(Rows, int, EDGES, SITES);
  vtkGetMacro(Rows, int);

  vtkCSVGraphWriter(const vtkCSVGraphWriter&) = delete;
  void operator=(const vtkCSVGraphWriter&) = delete;

protected:
  vtkCSVGraphWriter() = default;
  ~vtkCSVGraphWriter() override = default;

  std::string Compose(vtkDataObject* input) override;

private:
  int Rows = EDGES;
};
