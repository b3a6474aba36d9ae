// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Core/Monitor.h"
#include "Solver/Record.h"
#include "vtkRecordAlgorithm.h"
#include "vtkRecordSource.h"

#include <vtkDoubleArray.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkIntArray.h>
#include <vtkMultiBlockDataSet.h>
#include <vtkMultiBlockDataSetAlgorithm.h>
#include <vtkObjectFactory.h>
#include <vtkPointData.h>
#include <vtkStreamingDemandDrivenPipeline.h>
#include <vtkStringOutputWindow.h>
#include <vtkUnsignedCharArray.h>

#include <gmock/gmock.h>

namespace
{

using multiscale::Missing;
using multiscale::Record;
using multiscale::RowMatrix;
using testing::ElementsAre;
using testing::HasSubstr;
using Pipeline = vtkStreamingDemandDrivenPipeline;
using Block = vtkSmartPointer<vtkPolyData>;

/// Keeps the record that it is given.
class Sink : public vtkRecordAlgorithm
{
public:
  static Sink* New() { VTK_STANDARD_NEW_BODY(Sink); }
  Record Seen;
  int Runs = 0;
  int Gatherings = 0;

private:
  void ProcessRecord(const Record& record, vtkPolyData* sites, const multiscale::ProgressCallback&,
    vtkInformationVector* outputs) override
  {
    ++this->Runs;
    this->Seen = record;
    vtkPolyData::GetData(outputs)->ShallowCopy(sites);
  }

  void ForgetRecord() override { ++this->Gatherings; }
};

class Stations : public vtkRecordSource
{
public:
  static Stations* New() { VTK_STANDARD_NEW_BODY(Stations); }

private:
  std::shared_ptr<const Record> MakeRecord() override
  {
    auto record = std::make_shared<Record>();
    record->Values = std::make_shared<RowMatrix>(RowMatrix{ { 1, 2 }, { 3, 4 }, { 5, 6 } });
    record->Times = Eigen::Vector3d(0, 0.5, 1);
    record->TimeUnit = "days";
    record->Positions = multiscale::Points::Identity(3, 2);
    record->Geographic = true;
    record->Names = { "A", "B" };
    record->Forcing = Eigen::Vector3d(9, 8, 7);
    record->ForcingNames = { "rain" };
    return record;
  }
};

class Doubler : public vtkPolyDataAlgorithm
{
public:
  static Doubler* New() { VTK_STANDARD_NEW_BODY(Doubler); }

private:
  int RequestData(
    vtkInformation*, vtkInformationVector** inputs, vtkInformationVector* outputs) override
  {
    vtkPolyData* output = vtkPolyData::GetData(outputs);
    output->DeepCopy(vtkPolyData::GetData(inputs[0]));
    vtkDataArray* values = output->GetPointData()->GetScalars();
    for (vtkIdType i = 0; i < values->GetNumberOfTuples(); ++i)
    {
      values->SetTuple1(i, 2 * values->GetTuple1(i));
    }
    return 1;
  }
};

/// Has the times 0, 1 and 2, and fails where Make gives no block.
class Blocks : public vtkMultiBlockDataSetAlgorithm
{
public:
  static Blocks* New() { VTK_STANDARD_NEW_BODY(Blocks); }
  std::function<std::vector<Block>(double)> Make;
  int Runs = 0;

private:
  Blocks() { this->SetNumberOfInputPorts(0); }

  int RequestInformation(
    vtkInformation*, vtkInformationVector**, vtkInformationVector* outputs) override
  {
    constexpr double times[] = { 0, 1, 2 };
    outputs->GetInformationObject(0)->Set(Pipeline::TIME_STEPS(), times, 3);
    outputs->GetInformationObject(0)->Set(Pipeline::TIME_RANGE(), std::array{ 0.0, 2.0 }.data(), 2);
    return 1;
  }

  int RequestData(vtkInformation*, vtkInformationVector**, vtkInformationVector* outputs) override
  {
    ++this->Runs;
    const auto blocks =
      this->Make(outputs->GetInformationObject(0)->Get(Pipeline::UPDATE_TIME_STEP()));
    for (std::size_t i = 0; i < blocks.size(); ++i)
    {
      vtkMultiBlockDataSet::GetData(outputs)->SetBlock(i, blocks[i]);
    }
    return !blocks.empty();
  }
};

template <typename Array>
Block With(Block block, const char* name, const std::vector<double>& values)
{
  vtkNew<Array> array;
  array->SetName(name);
  array->SetNumberOfComponents(values.size() / block->GetNumberOfPoints());
  for (const double value : values)
  {
    array->InsertNextValue(value);
  }
  block->GetPointData()->AddArray(array);
  return block;
}

/// Points on the x axis, with an array c that is 10 x + time.
Block At(const std::vector<double>& xs, double time)
{
  auto block = Block::New();
  vtkNew<vtkPoints> points;
  std::vector<double> values;
  for (const double x : xs)
  {
    points->InsertNextPoint(x, 0, 0);
    values.push_back(10 * x + time);
  }
  block->SetPoints(points);
  return With<vtkIntArray>(block, "c", values);
}

class RecordAlgorithm : public testing::Test
{
protected:
  void SetUp() override
  {
    vtkOutputWindow::SetInstance(this->Messages);
    this->Filter->SetInputConnection(this->Source->GetOutputPort());
    this->Source->Make = [](double time) { return std::vector{ At({ 1, 2 }, time) }; };
  }

  void TearDown() override { vtkOutputWindow::SetInstance(nullptr); }

  void ExpectValues(const std::vector<double>& rows)
  {
    this->Filter->Update();
    ASSERT_TRUE(this->Filter->Seen.Values) << this->Messages->GetOutput();
    const RowMatrix& values = *this->Filter->Seen.Values;
    EXPECT_THAT(std::vector(values.data(), values.data() + values.size()),
      testing::Pointwise(testing::NanSensitiveDoubleEq(), rows));
  }

  void ExpectRefusal(const char* text)
  {
    this->Filter->Update();
    EXPECT_THAT(this->Messages->GetOutput(), HasSubstr(text));
    EXPECT_EQ(this->Filter->GetOutput()->GetNumberOfPoints(), 0);
  }

  void Choose(const char* name)
  {
    this->Filter->SetInputArrayToProcess(0, 0, 0, vtkDataObject::FIELD_ASSOCIATION_POINTS, name);
  }

  vtkNew<vtkStringOutputWindow> Messages;
  vtkNew<Blocks> Source;
  vtkNew<Sink> Filter;
};

TEST_F(RecordAlgorithm, ADirectSourceSharesItsValues)
{
  vtkNew<Stations> stations;
  this->Filter->SetInputConnection(stations->GetOutputPort());
  this->ExpectValues({ 1, 2, 3, 4, 5, 6 });
  EXPECT_EQ(this->Filter->Seen.Values, stations->GetRecord()->Values);

  this->Filter->Modified();
  this->Filter->Update();
  EXPECT_EQ(this->Filter->Gatherings, 1);
  stations->Modified();
  this->Filter->Update();
  EXPECT_EQ(this->Filter->Gatherings, 2);
}

TEST_F(RecordAlgorithm, AFilterBetweenTakesEffectAndLosesNothing)
{
  vtkNew<Stations> stations;
  vtkNew<Doubler> doubler;
  doubler->SetInputConnection(stations->GetOutputPort());
  this->Filter->SetInputConnection(doubler->GetOutputPort());
  this->ExpectValues({ 2, 4, 6, 8, 10, 12 });
  const Record& record = this->Filter->Seen;
  EXPECT_THAT(record.Times, ElementsAre(0, 0.5, 1));
  EXPECT_THAT(record.Names, ElementsAre("A", "B"));
  EXPECT_THAT(record.Forcing.col(0), ElementsAre(9, 8, 7));
  EXPECT_THAT(record.ForcingNames, ElementsAre("rain"));
  EXPECT_EQ(record.Positions, stations->GetRecord()->Positions);
  EXPECT_EQ(record.TimeUnit, "days");
  EXPECT_TRUE(record.Geographic);
}

TEST_F(RecordAlgorithm, OnlyAChangeOfTheInputGathersAgain)
{
  this->ExpectValues({ 10, 20, 11, 21, 12, 22 });
  const int runs = this->Source->Runs;
  this->Filter->UpdateTimeStep(1);
  EXPECT_EQ(this->Filter->Runs, 1);
  this->Filter->Modified();
  this->Filter->UpdateTimeStep(2);
  EXPECT_EQ(this->Filter->Runs, 2);
  EXPECT_EQ(this->Source->Runs, runs);

  this->Source->Make = [](double time) { return std::vector{ At({ 3 }, time) }; };
  this->Source->Modified();
  this->ExpectValues({ 30, 31, 32 });
}

TEST_F(RecordAlgorithm, BlocksJoinWithoutTheirGhosts)
{
  this->Source->Make = [](double time)
  {
    return std::vector{ With<vtkUnsignedCharArray>(At({ 1, 2 }, time), "vtkGhostType", { 0, 1 }),
      Block::New(), At({ 2 }, time) };
  };
  this->ExpectValues({ 10, 20, 11, 21, 12, 22 });
}

TEST_F(RecordAlgorithm, AProbeOutsideItsDataIsMissing)
{
  this->Source->Make = [](double time)
  {
    return std::vector{ With<vtkUnsignedCharArray>(
      At({ 1, 2 }, time), "vtkValidPointMask", { 1, time }) };
  };
  this->ExpectValues({ 10, Missing, 11, 21, 12, 22 });
}

TEST_F(RecordAlgorithm, AVectorGivesItsMagnitudeOrAComponent)
{
  this->Source->Make = [](double time) {
    return std::vector{ With<vtkDoubleArray>(At({ 1 }, time), "v", { 3 * time, -4 * time }) };
  };
  this->Choose("v");
  this->ExpectValues({ 0, 5, 10 });
  this->Filter->SetSignalComponent(1);
  this->ExpectValues({ 0, -4, -8 });
  this->Filter->SetSignalComponent(2);
  this->ExpectRefusal("SignalComponent is 2");
}

TEST_F(RecordAlgorithm, PointsThatChangeAreMatchedByIdOrRefused)
{
  const std::vector<double> xs[] = { { 1, 2 }, { 3, 1 }, { 2 } };
  this->Source->Make = [&](double time)
  { return std::vector{ At(xs[static_cast<int>(time)], time) }; };
  this->ExpectRefusal("points change at time 1");
  this->Source->Make = [&](double time)
  {
    const auto& now = xs[static_cast<int>(time)];
    const Block block = With<vtkIntArray>(At(now, time), "ids", now);
    block->GetPointData()->SetActiveGlobalIds("ids");
    return std::vector{ block };
  };
  this->Source->Modified();
  this->ExpectValues({ 10, 20, Missing, 11, Missing, 31, Missing, 22, Missing });
}

TEST_F(RecordAlgorithm, AnArrayThatIsAbsentAtAnyStepIsNamed)
{
  this->Source->Make = [](double time)
  {
    return std::vector{ time < 2 ? With<vtkIntArray>(At({ 1 }, time), "salt", { 1 })
                                 : At({ 1 }, time) };
  };
  this->Choose("salt");
  this->ExpectRefusal("At time 2 the input has no numeric point array named salt");
}

TEST_F(RecordAlgorithm, AStepThatFailsEndsTheSweep)
{
  this->Source->Make = [](double time) { return std::vector<Block>(time != 1, At({ 1 }, time)); };
  this->ExpectRefusal("The input failed at time 1");
}

TEST_F(RecordAlgorithm, AnInputWithoutTimeIsRefused)
{
  this->Filter->SetInputData(At({ 1, 2 }, 0));
  this->ExpectRefusal("no time steps");
}

TEST_F(RecordAlgorithm, AnAbortedSweepCanRunAgain)
{
  const auto make = this->Source->Make;
  this->Source->Make = [&](double time)
  {
    this->Filter->AbortExecute = time == 1;
    return make(time);
  };
  this->Filter->Update();
  EXPECT_EQ(this->Filter->Runs, 0);
  this->Source->Make = make;
  this->Filter->Modified();
  this->ExpectValues({ 10, 20, 11, 21, 12, 22 });
  EXPECT_EQ(this->Messages->GetOutput(), "");
}

} // namespace
