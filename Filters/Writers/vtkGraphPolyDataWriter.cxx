// SPDX-License-Identifier: BSD-3-Clause
#include "vtkGraphPolyDataWriter.h"

#include "Solver/Core/Error.h"

#include <vtkFieldData.h>
#include <vtkNew.h>
#include <vtkObjectFactory.h>
#include <vtkPolyData.h>
#include <vtkXMLPolyDataWriter.h>
#include <vtkXMLUtilities.h>

#include <sstream>

namespace
{

std::string Escaped(const char* text)
{
  std::ostringstream escaped;
  vtkXMLUtilities::EncodeString(text, VTK_ENCODING_NONE, escaped, VTK_ENCODING_NONE, 1);
  return escaped.str();
}

/// VTK puts names into the XML as they are, so one with a quote or an ampersand ruins the file.
void EscapeNames(vtkFieldData* fields)
{
  for (int i = 0; i < fields->GetNumberOfArrays(); ++i)
  {
    vtkAbstractArray* array = fields->GetAbstractArray(i);
    if (array->GetName())
    {
      array->SetName(Escaped(array->GetName()).c_str());
    }
    for (int component = 0; component < array->GetNumberOfComponents(); ++component)
    {
      if (const char* name = array->GetComponentName(component))
      {
        array->SetComponentName(component, Escaped(name).c_str());
      }
    }
  }
}

} // namespace

vtkStandardNewMacro(vtkGraphPolyDataWriter);

void vtkGraphPolyDataWriter::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "DataMode: " << this->DataMode << "\n";
  os << indent << "CompressorType: " << this->CompressorType << "\n";
}

std::string vtkGraphPolyDataWriter::Compose(vtkDataObject* input)
{
  vtkNew<vtkPolyData> graph;
  graph->DeepCopy(input);
  for (const int kind : { vtkDataObject::POINT, vtkDataObject::CELL, vtkDataObject::FIELD })
  {
    EscapeNames(graph->GetAttributesAsFieldData(kind));
  }
  // Into memory, since VTK's writer crashes when its file runs out of room.
  vtkNew<vtkXMLPolyDataWriter> writer;
  writer->WriteToOutputStringOn();
  writer->SetDataMode(this->DataMode);
  writer->SetCompressorType(this->CompressorType);
  writer->SetInputData(graph);
  if (!writer->Write() || writer->GetErrorCode() != 0)
  {
    throw multiscale::Error("The graph could not be encoded. Free some memory and save again.");
  }
  return writer->GetOutputString();
}
