// SPDX-License-Identifier: BSD-3-Clause
#include "vtkGraphFileWriter.h"

#include "ArrayNames.h"
#include "ReplaceFile.h"
#include "Solver/Core/Error.h"

#include <vtkDataObject.h>
#include <vtkErrorCode.h>
#include <vtkInformation.h>
#include <vtkMultiProcessController.h>

namespace
{

/// A fit that found no edges, or no components, still has its model.
bool HoldsResults(vtkDataObject* data)
{
  vtkFieldData* columns = data->GetAttributesAsFieldData(vtkDataObject::ROW);
  return data->GetNumberOfElements(vtkDataObject::POINT) > 0 ||
    data->GetFieldData()->HasArray(multiscale::arrays::Model) ||
    (columns && columns->GetNumberOfArrays() > 0);
}

} // namespace

void vtkGraphFileWriter::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "FileName: " << this->FileName << "\n";
}

int vtkGraphFileWriter::FillInputPortInformation(int, vtkInformation* info)
{
  info->Set(vtkAlgorithm::INPUT_REQUIRED_DATA_TYPE(), "vtkPolyData");
  return 1;
}

void vtkGraphFileWriter::WriteData()
{
  // A graph lies on the first process alone.
  vtkMultiProcessController* processes = vtkMultiProcessController::GetGlobalController();
  if (processes && processes->GetLocalProcessId() > 0)
  {
    return;
  }
  try
  {
    if (!HoldsResults(this->GetInput()))
    {
      throw multiscale::Error("The input is empty, so '", this->FileName,
        "' was left as it is. Look for an earlier error, mend it and save again.");
    }
    multiscale::ReplaceFile(this->FileName, this->Compose(this->GetInput()));
  }
  catch (const std::exception& error)
  {
    vtkErrorMacro(<< error.what());
    this->SetErrorCode(vtkErrorCode::UserError);
  }
}
