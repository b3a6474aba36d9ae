// SPDX-License-Identifier: BSD-3-Clause
/**
 * @class vtkGraphFileWriter
 * @brief Base of the writers that turn a graph into one text file.
 */
#pragma once

#include "MultiscaleGraphFiltersModule.h" // For the export macro

#include <vtkWriter.h>

#include <string> // For the text

class vtkPolyData;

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
  virtual std::string Compose(vtkPolyData* graph) const = 0;

  /// The name of end 0 (the source) or 1 (the target) of a line, or else its point id.
  static std::string EndName(vtkPolyData* graph, vtkIdType edge, int end);

  /// Throws unless the cell is a line between two points.
  static vtkIdType EndPoint(vtkPolyData* graph, vtkIdType edge, int end);

  int FillInputPortInformation(int port, vtkInformation* info) override;
  void WriteData() override;

private:
  std::string FileName;
};
