// SPDX-License-Identifier: BSD-3-Clause
#include "vtkGraphPrediction.h"

#include "Columns.h"
#include "Curves.h"
#include "InputModel.h"
#include "ModelArrays.h"
#include "RecordArrays.h"
#include "SiteChoice.h"
#include "Solver/Parallel/Ranks.h"
#include "Solver/Respond/FitCheck.h"

#include <vtkDataSetAttributes.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkObjectFactory.h>
#include <vtkTable.h>

#include <algorithm>

using namespace multiscale;

vtkStandardNewMacro(vtkGraphPrediction);

namespace
{

int SurestTarget(const Model& model)
{
  const std::vector<Edge>& edges = model.Local.Edges;
  const auto surest = std::max_element(
    edges.begin(), edges.end(), [](const Edge& a, const Edge& b) { return a.Score < b.Score; });
  return surest == edges.end() ? 0 : surest->Target;
}

} // namespace

struct vtkGraphPrediction::vtkInternals
{
  InputModel Input;
  vtkNew<vtkStringArray> Names;

  /// Kept while only the site changes, with the time of its model.
  std::optional<Predictor> Predictions;
  vtkMTimeType Stamp = 0;
};

vtkGraphPrediction::vtkGraphPrediction()
  : Internals(std::make_unique<vtkInternals>())
{
  this->SetNumberOfInputPorts(2);
}

vtkGraphPrediction::~vtkGraphPrediction() = default;

void vtkGraphPrediction::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "Site: " << this->Site << "\n";
}

vtkStringArray* vtkGraphPrediction::GetSiteNames()
{
  return this->Internals->Names;
}

int vtkGraphPrediction::FillOutputPortInformation(int, vtkInformation* info)
{
  info->Set(vtkDataObject::DATA_TYPE_NAME(), "vtkTable");
  return 1;
}

int vtkGraphPrediction::RequestInformation(
  vtkInformation* request, vtkInformationVector** inputs, vtkInformationVector* outputs)
{
  vtkDataObject* graph = UpdatedInput(this, 1);
  TryEarly(
    [&]
    {
      const Model& model = this->Internals->Input.Of(graph).GetModel();
      ListSites(model.Names, SurestTarget(model), this->Internals->Names);
    });
  return this->Superclass::RequestInformation(request, inputs, outputs);
}

void vtkGraphPrediction::ForgetRecord()
{
  this->Internals->Predictions.reset();
}

void vtkGraphPrediction::ProcessRecord(
  const Record& record, vtkPolyData*, const ProgressCallback&, vtkInformationVector* outputs)
{
  if (!IsFirstPiece(outputs->GetInformationObject(0)))
  {
    return;
  }
  const WithinOneRank alone;
  vtkInternals& kept = *this->Internals;
  vtkDataObject* graph = this->GetInputDataObject(1, 0);
  const Model& model = kept.Input.Of(graph).GetModel();
  const int site = this->Site.empty() ? SurestTarget(model) : FindSite(model.Names, this->Site);
  if (!kept.Predictions || kept.Stamp != ModelStamp(graph))
  {
    kept.Predictions.emplace(model, record);
    kept.Stamp = ModelStamp(graph);
  }

  const Prediction prediction = kept.Predictions->At(site);
  const auto add = [&](const char* name, const Vector& values)
  {
    AddColumn(vtkTable::GetData(outputs)->GetRowData(), name, values.size(),
      [&](Index step) { return values[step]; });
  };
  add(arrays::Time, prediction.Times);
  add("Measured", prediction.Measured);
  add("Predicted", prediction.Predicted);
  add("Transported", prediction.Transported);
  NoteCurveUnit(graph->GetFieldData(), vtkTable::GetData(outputs)->GetFieldData());
}
