// SPDX-License-Identifier: BSD-3-Clause
#include "vtkCSVResultWriter.h"

#include "Csv.h"

#include <vtkInformation.h>
#include <vtkObjectFactory.h>

vtkStandardNewMacro(vtkCSVResultWriter);

int vtkCSVResultWriter::FillInputPortInformation(int port, vtkInformation* info)
{
  this->Superclass::FillInputPortInformation(port, info);
  info->Append(vtkAlgorithm::INPUT_REQUIRED_DATA_TYPE(), "vtkTable");
  return 1;
}

std::string vtkCSVResultWriter::Compose(vtkDataObject* input)
{
  return multiscale::RowsAsCsv(
    input, multiscale::SeparatorFor(this->GetFileName()), this->UnitsInTitles);
}
