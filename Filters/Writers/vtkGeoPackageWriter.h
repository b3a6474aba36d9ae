// SPDX-License-Identifier: BSD-3-Clause
/**
 * @class vtkGeoPackageWriter
 * @brief Writes the wells and the edges of a graph or a response map as layers for a GIS.
 */
#pragma once

#include "vtkGraphFileWriter.h"

class MULTISCALEGRAPHFILTERS_EXPORT vtkGeoPackageWriter : public vtkGraphFileWriter
{
public:
  static vtkGeoPackageWriter* New();
  vtkTypeMacro(vtkGeoPackageWriter, vtkGraphFileWriter);

  /// Takes the place of the one that the input carries, unless it is empty.
  vtkSetMacro(CoordinateSystem, std::string);

  vtkGeoPackageWriter(const vtkGeoPackageWriter&) = delete;
  void operator=(const vtkGeoPackageWriter&) = delete;

protected:
  vtkGeoPackageWriter() = default;
  ~vtkGeoPackageWriter() override = default;

  std::string Compose(vtkDataObject* input) override;

private:
  std::string CoordinateSystem;
};
