// SPDX-License-Identifier: BSD-3-Clause
#include "vtkGraphEdgeKernel.h"

#include "Curves.h"
#include "Execution.h"
#include "InputModel.h"
#include "Solver/Core/Error.h"
#include "Solver/Respond/FitCheck.h"

#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkNew.h>
#include <vtkObjectFactory.h>
#include <vtkStringArray.h>
#include <vtkTable.h>

#include <algorithm>

using namespace multiscale;

vtkStandardNewMacro(vtkGraphEdgeKernel);

namespace
{

struct ListedEdge
{
  std::string Name;
  SourceKind Among;
  const Edge* Fitted;
};

std::vector<ListedEdge> ListEdges(const Model& model)
{
  std::vector<ListedEdge> edges;
  for (const SourceKind among : { SourceKind::Site, SourceKind::Component })
  {
    const bool local = among == SourceKind::Site;
    const auto name = [&](int node) { return local ? model.Names[node] : ComponentName(node); };
    for (const Edge& edge : (local ? model.Local : model.Global).Edges)
    {
      if (edge.Drawn)
      {
        edges.push_back({ name(edge.Source) + " -> " + name(edge.Target), among, &edge });
      }
    }
  }
  std::stable_sort(edges.begin(), edges.end(),
    [](const ListedEdge& a, const ListedEdge& b)
    { return a.Among != b.Among ? a.Among < b.Among : a.Fitted->Score > b.Fitted->Score; });
  return edges;
}

} // namespace

struct vtkGraphEdgeKernel::vtkInternals
{
  InputModel Input;
  vtkNew<vtkStringArray> Names;
};

vtkGraphEdgeKernel::vtkGraphEdgeKernel()
  : Internals(std::make_unique<vtkInternals>())
{
}

vtkGraphEdgeKernel::~vtkGraphEdgeKernel() = default;

void vtkGraphEdgeKernel::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "Edge: " << this->Edge << "\n";
}

vtkStringArray* vtkGraphEdgeKernel::GetEdgeNames()
{
  return this->Internals->Names;
}

int vtkGraphEdgeKernel::FillInputPortInformation(int, vtkInformation* info)
{
  info->Set(vtkAlgorithm::INPUT_REQUIRED_DATA_TYPE(), "vtkPolyData");
  return 1;
}

int vtkGraphEdgeKernel::RequestInformation(
  vtkInformation*, vtkInformationVector**, vtkInformationVector*)
{
  vtkDataObject* graph = UpdatedInput(this, 0);
  this->Internals->Names->Reset();
  TryEarly(
    [&]
    {
      for (const ListedEdge& edge : ListEdges(this->Internals->Input.Of(graph).GetModel()))
      {
        this->Internals->Names->InsertNextValue(edge.Name);
      }
    });
  return 1;
}

int vtkGraphEdgeKernel::RequestData(
  vtkInformation* request, vtkInformationVector** inputs, vtkInformationVector* outputs)
{
  return ExecuteOnFirstPiece(this, request, outputs,
    [&]
    {
      const Model& model = this->Internals->Input.Of(vtkDataObject::GetData(inputs[0])).GetModel();
      const std::vector<ListedEdge> edges = ListEdges(model);
      if (edges.empty())
      {
        throw Error("The graph has no edges, so there is no kernel to plot.");
      }
      const auto chosen = std::find_if(edges.begin(), edges.end(),
        [&](const ListedEdge& edge) { return this->Edge.empty() || edge.Name == this->Edge; });
      if (chosen == edges.end())
      {
        throw Error("The graph has no edge '", this->Edge, "'. Choose one that it has, such as '",
          edges.front().Name, "'.");
      }
      FillCurves(KernelOf(model, chosen->Among, *chosen->Fitted), { "Kernel" }, model.TimeStep,
        vtkTable::GetData(outputs));
    });
}
