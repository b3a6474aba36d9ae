// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "GraphLayout.h"

class vtkActor;

namespace multiscale
{

/// Lets an actor hide all others, whatever their heights, and keep the order of its own parts. Call
/// it before each rendering. A global graph stays behind the other kinds.
void SetInFront(vtkActor* actor, GraphLayout::Kind kind, bool inFront);

} // namespace multiscale
