// SPDX-License-Identifier: BSD-3-Clause
/**
 * @class vtkGraphFileWriter
 * @brief Base of the writers that turn a graph, or a result on it, into one file.
 *
 * A save that fails leaves an older file whole. So does one of the empty output of a failed filter.
 */
#pragma once

#include "MultiscaleGraphFiltersModule.h" // For the export macro

#include <vtkWriter.h>

#include <string> // For the text

class MULTISCALEGRAPHFILTERS_EXPORT vtkGraphFileWriter : public vtkWriter
{
public:
  vtkAbstractTypeMacro(vtkGraphFileWriter, vtkWriter);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  vtkSetMacro(FileName, std::string);
  vtkGetMacro(FileName, std::string);

  vtkGraphFileWriter(const vtkGraphFileWriter&) = delete;
  void operator=(const vtkGraphFileWriter&) = delete;

protected:
  vtkGraphFileWriter() = default;
  ~vtkGraphFileWriter() override = default;

  /// The file's contents. An exception becomes the writer's error, and no file is touched.
  virtual std::string Compose(vtkDataObject* input) = 0;

  int FillInputPortInformation(int port, vtkInformation* info) override;
  void WriteData() override;

private:
  std::string FileName;
};
