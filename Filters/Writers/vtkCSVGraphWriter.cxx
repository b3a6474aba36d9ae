// SPDX-License-Identifier: BSD-3-Clause
#include "vtkCSVGraphWriter.h"

#include "Csv.h"

#include <vtkObjectFactory.h>
#include <vtkPolyData.h>

vtkStandardNewMacro(vtkCSVGraphWriter);

void vtkCSVGraphWriter::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "Rows: " << this->Rows << "\n";
}

std::string vtkCSVGraphWriter::Compose(vtkDataObject* input)
{
  const auto compose = this->Rows == SITES ? multiscale::SitesAsCsv : multiscale::EdgesAsCsv;
  return compose(vtkPolyData::SafeDownCast(input), multiscale::SeparatorFor(this->GetFileName()));
}
