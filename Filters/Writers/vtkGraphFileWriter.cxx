// SPDX-License-Identifier: BSD-3-Clause
#include "vtkGraphFileWriter.h"

#include "RecordArrays.h"
#include "Solver/Core/Error.h"

#include <vtkErrorCode.h>
#include <vtkInformation.h>
#include <vtkMultiProcessController.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>
#include <vtksys/FStream.hxx>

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
    const std::string text = this->Compose(vtkPolyData::SafeDownCast(this->GetInput()));
    vtksys::ofstream file(this->FileName.c_str(), std::ios::binary);
    if (!(file << text).flush())
    {
      throw multiscale::Error("Cannot write '", this->FileName,
        "'. Check that its folder exists, that you may write there and that the disk has room.");
    }
  }
  catch (const std::exception& error)
  {
    vtkErrorMacro(<< error.what());
    this->SetErrorCode(vtkErrorCode::UserError);
  }
}

vtkIdType vtkGraphFileWriter::EndPoint(vtkPolyData* graph, vtkIdType edge, int end)
{
  if (graph->GetCellType(edge) != VTK_LINE)
  {
    throw multiscale::Error("The input is no graph: its cell ", edge,
      " is not a line between two points. Choose a graph of the Multiscale Graph filter.");
  }
  return graph->GetCell(edge)->GetPointId(end);
}

std::string vtkGraphFileWriter::EndName(vtkPolyData* graph, vtkIdType edge, int end)
{
  const vtkIdType point = EndPoint(graph, edge, end);
  vtkAbstractArray* names = graph->GetPointData()->GetAbstractArray(multiscale::arrays::Site);
  return names ? names->GetVariantValue(point).ToString() : std::to_string(point);
}
