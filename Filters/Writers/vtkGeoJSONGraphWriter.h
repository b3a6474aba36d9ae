// SPDX-License-Identifier: BSD-3-Clause
/**
 * @class vtkGeoJSONGraphWriter
 * @brief Writes the edges of a graph in longitude and latitude as GeoJSON lines.
 *
 * Each line's properties are the names of its ends and every cell array.
 */
#pragma once

#include "vtkGraphFileWriter.h"

class MULTISCALEGRAPHFILTERS_EXPORT vtkGeoJSONGraphWriter : public vtkGraphFileWriter
{
public:
  static vtkGeoJSONGraphWriter* New();
  vtkTypeMacro(vtkGeoJSONGraphWriter, vtkGraphFileWriter);

  vtkGeoJSONGraphWriter(const vtkGeoJSONGraphWriter&) = delete;
  void operator=(const vtkGeoJSONGraphWriter&) = delete;

protected:
  vtkGeoJSONGraphWriter() = default;
  ~vtkGeoJSONGraphWriter() override = default;

  std::string Compose(vtkDataObject* input) override;
};
