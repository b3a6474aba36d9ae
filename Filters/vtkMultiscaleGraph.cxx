// SPDX-License-Identifier: BSD-3-Clause
#include "vtkMultiscaleGraph.h"

#include <vtkObjectFactory.h>

vtkStandardNewMacro(vtkMultiscaleGraph);
