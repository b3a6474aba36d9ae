// SPDX-License-Identifier: BSD-3-Clause
#include "DepthBand.h"

#include <vtkActor.h>
#include <vtkShaderProperty.h>
#include <vtkUniforms.h>

namespace multiscale
{

void SetInFront(vtkActor* actor, GraphLayout::Kind kind, bool inFront)
{
  vtkShaderProperty* shaders = actor->GetShaderProperty();
  if (shaders->GetNumberOfShaderReplacements() == 0)
  {
    shaders->AddVertexShaderReplacement("//VTK::PositionVC::Impl", true,
      "//VTK::PositionVC::Impl\n"
      "gl_Position.z = depthBand.x * gl_Position.w + depthBand.y * gl_Position.z;\n",
      false);
  }
  // VTK leaves the nearest quarter of the depths from -1 to 1 empty, which is room for two bands.
  constexpr float share = 0.125F;
  const float middle = -1 + (kind == GraphLayout::Kind::Global ? 3 : 1) * share;
  const float band[] = { inFront ? middle : 0, inFront ? share : 1 };
  shaders->GetVertexCustomUniforms()->SetUniform2f("depthBand", band);
}

} // namespace multiscale
