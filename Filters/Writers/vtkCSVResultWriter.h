// SPDX-License-Identifier: BSD-3-Clause
/**
 * @class vtkCSVResultWriter
 * @brief Writes a table, or the points of a map, so that it is safe to open in a spreadsheet.
 */
#pragma once

#include "vtkGraphFileWriter.h"

class MULTISCALEGRAPHFILTERS_EXPORT vtkCSVResultWriter : public vtkGraphFileWriter
{
public:
  static vtkCSVResultWriter* New();
  vtkTypeMacro(vtkCSVResultWriter, vtkGraphFileWriter);

  /// Whether a title reads "Time (hours)" in place of "Time".
  vtkSetMacro(UnitsInTitles, bool);

  vtkCSVResultWriter(const vtkCSVResultWriter&) = delete;
  void operator=(const vtkCSVResultWriter&) = delete;

protected:
  vtkCSVResultWriter() = default;
  ~vtkCSVResultWriter() override = default;

  int FillInputPortInformation(int port, vtkInformation* info) override;
  std::string Compose(vtkDataObject* input) override;

private:
  bool UnitsInTitles = false;
};
