// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Storage/Storage.h"
#include "Testing/Solver/RandomModel.h"
#include "vtkGraphEdgeKernel.h"
#include "vtkGraphImpulseResponse.h"

#include <vtkDoubleArray.h>
#include <vtkInformation.h>
#include <vtkPointData.h>
#include <vtkStreamingDemandDrivenPipeline.h>
#include <vtkTable.h>
#include <vtkUnsignedCharArray.h>

#include <gmock/gmock.h>

namespace multiscale
{
namespace
{

using testing::DoubleNear;
using testing::ElementsAre;
using testing::Pointwise;

// S0 feeds S1 after one step of half an hour, and S1 feeds S2 after two. S2 has ten times the
// scale.
Model Chain()
{
  Model model = BlankModel(3);
  model.TimeStep = 0.5;
  model.Scale[2] = 10;
  AddEdge(model.Local, 0, 1, { 0, 0.5 });
  AddEdge(model.Local, 1, 2, { 0, 0, 0.125, 0.25 }).Score = 1;
  return model;
}

vtkSmartPointer<vtkPolyData> GraphOf(const Model& model)
{
  const Bytes bytes = EncodeModel(model);
  vtkNew<vtkUnsignedCharArray> array;
  array->SetName("MultiscaleModel");
  std::copy(bytes.begin(), bytes.end(), array->WritePointer(0, bytes.size()));
  auto graph = vtkSmartPointer<vtkPolyData>::New();
  graph->GetFieldData()->AddArray(array);
  return graph;
}

std::vector<double> Values(vtkFieldData* fields, const char* name)
{
  auto* array = vtkDoubleArray::SafeDownCast(fields->GetArray(name));
  return array ? std::vector<double>(array->Begin(), array->End()) : std::vector<double>();
}

class GraphImpulseResponse : public testing::Test
{
protected:
  GraphImpulseResponse() { this->Filter->SetInputData(GraphOf(Chain())); }

  std::vector<double> AtSites(const char* name, double time = 0)
  {
    this->Filter->UpdateTimeStep(time);
    return Values(this->Filter->GetOutput()->GetPointData(), name);
  }

  std::vector<double> Curve(const char* name)
  {
    this->Filter->Update(1);
    return Values(vtkTable::SafeDownCast(this->Filter->GetOutputDataObject(1))->GetRowData(), name);
  }

  vtkNew<vtkGraphImpulseResponse> Filter;
};

} // namespace

TEST_F(GraphImpulseResponse, TheMapHasTheTimesOfTheCurves)
{
  this->Filter->UpdateInformation();
  const auto key = vtkStreamingDemandDrivenPipeline::TIME_STEPS();
  vtkInformation* info = this->Filter->GetOutputInformation(0);
  const std::vector<double> times(info->Get(key), info->Get(key) + info->Length(key));
  EXPECT_THAT(times, ElementsAre(0, 0.5, 1, 1.5, 2, 2.5));
  EXPECT_FALSE(this->Filter->GetOutputInformation(1)->Has(key));
  EXPECT_EQ(this->Curve("Time"), times);
  EXPECT_THAT(this->Curve("S2"), ElementsAre(0, 0, 0, 0.625, 1.25, 0));

  EXPECT_THAT(this->AtSites("Response", -3), ElementsAre(1, 0, 0));
  EXPECT_THAT(this->AtSites("Response", 0.5), ElementsAre(0, 0.5, 0));
  EXPECT_THAT(this->AtSites("Upper", 2), ElementsAre(0, 0, 1.25));
  EXPECT_THAT(this->AtSites("Response", 1e30), ElementsAre(0, 0, 0));
}

TEST_F(GraphImpulseResponse, GivesTheNumbersOfARelease)
{
  vtkNew<vtkDoubleArray> discharge;
  discharge->SetName("Q");
  for (const double value : { 8, 4, 2 })
  {
    discharge->InsertNextValue(value);
  }
  this->Filter->GetPolyDataInput(0)->GetPointData()->AddArray(discharge);
  this->Filter->SetDischarge("Q");
  this->Filter->SetRelease(vtkGraphImpulseResponse::PULSE);
  this->Filter->SetReleaseSize(8);
  this->Filter->SetReleaseLength(1);
  this->Filter->SetLimit(3);
  EXPECT_THAT(this->AtSites("Peak"), ElementsAre(4, 2, 7.5));
  EXPECT_THAT(this->AtSites("ArrivalTime"), ElementsAre(0, 0.5, 1.5));
  EXPECT_THAT(this->AtSites("Exposure"), ElementsAre(4, 2, 7.5));
  EXPECT_THAT(this->AtSites("TimeAboveLimit"), ElementsAre(1, 0, 1));
  EXPECT_THAT(this->AtSites("MassRecovered"), ElementsAre(32, 8, 15));

  this->Filter->SetSourceSite("S2");
  this->Filter->SetDirection(vtkGraphImpulseResponse::UPSTREAM);
  EXPECT_THAT(this->AtSites("MassRecovered"), Pointwise(DoubleNear(1e-9), { 15.0, 30.0, 8.0 }));
}

TEST_F(GraphImpulseResponse, NoSitesNameTakesAnotherColumn)
{
  Model model = Chain();
  model.Names = { "Time", "A", "A" };
  this->Filter->SetInputData(GraphOf(model));
  EXPECT_EQ(this->Curve("Time").at(1), 0.5);
  EXPECT_EQ(this->Curve("Time'").at(0), 1);
  EXPECT_EQ(this->Curve("A").at(1), 0.5);
  EXPECT_EQ(this->Curve("A'").at(4), 1.25);
}

TEST_F(GraphImpulseResponse, FollowsAChangeOfItsInput)
{
  EXPECT_EQ(this->Curve("S1").at(1), 0.5);
  Model model = Chain();
  model.Local.Edges[0].Kernel *= 1.5;
  this->Filter->SetInputData(GraphOf(model));
  EXPECT_EQ(this->Curve("S1").at(1), 0.75);
}

TEST(GraphEdgeKernel, ShowsTheSurestEdgeInTheUsersUnits)
{
  Model model = Chain();
  model.Local.Edges[1].Replicates = Eigen::Matrix3Xf::Constant(3, 19, NAN);
  model.Local.Edges[1].Replicates.row(0).setLinSpaced(0.1875, 0.75);
  vtkNew<vtkGraphEdgeKernel> filter;
  filter->SetInputData(GraphOf(model));
  filter->Update();
  vtkFieldData* rows = filter->GetOutput()->GetRowData();
  EXPECT_THAT(Values(rows, "Time"), ElementsAre(0, 0.5, 1, 1.5, 2));
  EXPECT_THAT(Values(rows, "Kernel"), ElementsAre(0, 0, 1.25, 2.5, 0));
  EXPECT_NEAR(Values(rows, "Kernel (lower)").at(3), 1.25, 1e-6);
  EXPECT_NEAR(Values(rows, "Kernel (upper)").at(3), 5, 1e-6);
}

} // namespace multiscale
