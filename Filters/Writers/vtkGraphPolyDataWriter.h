// SPDX-License-Identifier: BSD-3-Clause
/**
 * @class vtkGraphPolyDataWriter
 * @brief Writes a graph, with its model, as an ordinary .vtp file.
 */
#pragma once

#include "vtkGraphFileWriter.h"

class MULTISCALEGRAPHFILTERS_EXPORT vtkGraphPolyDataWriter : public vtkGraphFileWriter
{
public:
  static vtkGraphPolyDataWriter* New();
  vtkTypeMacro(vtkGraphPolyDataWriter, vtkGraphFileWriter);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  ///@{
  /// As in vtkXMLWriter. The defaults are binary data and zlib.
  vtkSetClampMacro(DataMode, int, 0, 2);
  vtkGetMacro(DataMode, int);
  vtkSetClampMacro(CompressorType, int, 0, 3);
  vtkGetMacro(CompressorType, int);
  ///@}

  vtkGraphPolyDataWriter(const vtkGraphPolyDataWriter&) = delete;
  void operator=(const vtkGraphPolyDataWriter&) = delete;

protected:
  vtkGraphPolyDataWriter() = default;
  ~vtkGraphPolyDataWriter() override = default;

  std::string Compose(vtkDataObject* input) override;

private:
  int DataMode = 1;
  int CompressorType = 1;
};
