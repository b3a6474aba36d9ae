// SPDX-License-Identifier: BSD-3-Clause
#include "vtkGraphPrediction.h"

#include "Columns.h"
#include "Curves.h"
#include "Dates.h"
#include "InputModel.h"
#include "ModelArrays.h"
#include "ParaViewRanks.h"
#include "RecordArrays.h"
#include "SiteChoice.h"
#include "Solver/Answers/FittedCurves.h"
#include "Solver/Parallel/Ranks.h"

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

void FillAllSites(const Model& model, const FitOfSites& fit, vtkTable* samples, vtkTable* misfits)
{
  vtkFieldData* columns = samples->GetRowData();
  AddColumn(columns, arrays::Site, fit.Samples,
    [&](const FittedSample& sample) { return model.Names[sample.Site]; });
  AddColumn(columns, arrays::Time, fit.Samples, &FittedSample::Time);
  AddColumn(columns, "Measured", fit.Samples, &FittedSample::Measured);
  AddColumn(columns, "Predicted", fit.Samples, &FittedSample::Predicted);

  columns = misfits->GetRowData();
  AddColumn(
    columns, arrays::Site, model.Names.size(), [&](Index site) { return model.Names[site]; });
  AddColumn(columns, "Samples", fit.Misfits, &CurveMisfit::Samples);
  AddColumn(columns, "Misfit", fit.Misfits, &CurveMisfit::Misfit);
  AddColumn(columns, "Bias", fit.Misfits, &CurveMisfit::Bias);
  AddColumn(columns, "Efficiency", fit.Misfits, &CurveMisfit::Efficiency);
}

} // namespace

struct vtkGraphPrediction::vtkInternals
{
  InputModel Input;
  vtkNew<vtkStringArray> Names;

  /// Kept while only the site changes, with the time of its model.
  std::optional<FittedCurves> Check;
  vtkNew<vtkTable> AllSites;
  vtkNew<vtkTable> Misfits;
  vtkMTimeType Stamp = 0;
};

vtkGraphPrediction::vtkGraphPrediction()
  : Internals(std::make_unique<vtkInternals>())
{
  this->SetNumberOfInputPorts(2);
  this->SetNumberOfOutputPorts(MISFITS + 1);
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
  this->Internals->Check.reset();
}

void vtkGraphPrediction::ProcessRecord(
  const Record& record, vtkPolyData* sites, const ProgressCallback&, vtkInformationVector* outputs)
{
  if (ParaViewRanks().Own() != 0)
  {
    return;
  }
  const WithinOneRank alone;
  vtkInternals& kept = *this->Internals;
  vtkDataObject* graph = this->GetInputDataObject(1, 0);
  const Model& model = kept.Input.Of(graph).GetModel();
  const int site = this->Site.empty() ? SurestTarget(model) : FindSite(model.Names, this->Site);
  if (!kept.Check || kept.Stamp != ModelStamp(graph))
  {
    kept.Stamp = 0;
    kept.Check.emplace(model, record, TimeShift(graph->GetFieldData(), sites->GetFieldData()));
    FillAllSites(model, kept.Check->OfAllSites(), kept.AllSites, kept.Misfits);
    kept.Stamp = ModelStamp(graph);
  }

  const Prediction prediction = kept.Check->At(site);
  const auto add = [&](const char* name, const Vector& values)
  {
    AddColumn(vtkTable::GetData(outputs, ONE_SITE)->GetRowData(), name, values.size(),
      [&](Index step) { return values[step]; });
  };
  add(arrays::Time, prediction.Times);
  add("Measured", prediction.Measured);
  add("Predicted", prediction.Predicted);
  add("Transported", prediction.Transported);
  NoteCurveUnit(graph->GetFieldData(), vtkTable::GetData(outputs)->GetFieldData());
  vtkTable::GetData(outputs, ALL_SITES)->ShallowCopy(kept.AllSites);
  vtkTable::GetData(outputs, MISFITS)->ShallowCopy(kept.Misfits);
  for (const int port : { ALL_SITES, MISFITS })
  {
    InheritFields(sites->GetFieldData(), vtkTable::GetData(outputs, port)->GetFieldData());
  }
}
