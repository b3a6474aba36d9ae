// SPDX-License-Identifier: BSD-3-Clause
#include "RecordGatherer.h"

#include "RecordArrays.h"
#include "Solver/Core/Error.h"
#include "Solver/Prepare/Limits.h"

#include <vtkCompositeDataSet.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>
#include <vtkStringArray.h>
#include <vtkUnsignedCharArray.h>

#include <algorithm>
#include <string_view>

namespace multiscale
{
namespace
{

/// Unlike the other ids, these start anew in each block.
constexpr const char* OriginalIds = "vtkOriginalPointIds";

std::string NumericArrayNames(vtkPointData* data)
{
  std::string names;
  for (int i = 0; i < data->GetNumberOfArrays(); ++i)
  {
    if (data->GetArray(i) && data->GetArrayName(i))
    {
      names += Text(names.empty() ? "" : ", ", data->GetArrayName(i));
    }
  }
  return names.empty() ? "none" : names;
}

std::string DefaultSignal(vtkPointData* data)
{
  if (data->GetScalars() && data->GetScalars()->GetName())
  {
    return data->GetScalars()->GetName();
  }
  for (int i = 0; i < data->GetNumberOfArrays(); ++i)
  {
    // VTK's own book-keeping, such as ghost flags and masks, is no signal.
    const char* name = data->GetArrayName(i);
    if (data->GetArray(i) && name && std::string_view(name).substr(0, 3) != "vtk")
    {
      return name;
    }
  }
  return {};
}

vtkAbstractArray* FindIds(vtkPointData* data)
{
  const std::initializer_list<vtkAbstractArray*> candidates{ data->GetAbstractArray(arrays::Site),
    data->GetPedigreeIds(), data->GetGlobalIds(), data->GetArray(OriginalIds) };
  const auto* found = std::find_if(candidates.begin(), candidates.end(),
    [](vtkAbstractArray* ids) { return ids && ids->GetNumberOfComponents() == 1; });
  return found == candidates.end() ? nullptr : *found;
}

std::string IdText(vtkAbstractArray* ids, vtkIdType point)
{
  constexpr int allDigits = 17;
  auto* texts = vtkStringArray::SafeDownCast(ids);
  return texts ? texts->GetValue(point)
               : ids->GetVariantValue(point).ToString(vtkVariant::DEFAULT_FORMATTING, allDigits);
}

double SignalAt(vtkDataArray* signal, vtkIdType point, int component)
{
  if (component >= 0 || signal->GetNumberOfComponents() == 1)
  {
    return signal->GetComponent(point, std::max(component, 0));
  }
  return Eigen::Map<const Vector>(signal->GetTuple(point), signal->GetNumberOfComponents()).norm();
}

} // namespace

RecordGatherer::RecordGatherer(const std::vector<double>& times, SignalChoice signal)
  : Signal(std::move(signal))
  , Values(times.size(), 0)
  , Sites(vtkSmartPointer<vtkPolyData>::New())
{
  this->Result.Times = Eigen::Map<const Vector>(times.data(), times.size());
  vtkNew<vtkPoints> points;
  points->SetDataTypeToDouble();
  this->Sites->SetPoints(points);
}

void RecordGatherer::Add(Index step, vtkDataObject* data)
{
  this->AddFields(step, data);
  vtkDataSet* withoutSignal = nullptr;
  Index count = 0;
  const auto blocks = vtkCompositeDataSet::GetDataSets(data, /*preserveNull=*/true);
  for (std::size_t number = 0; number < blocks.size(); ++number)
  {
    vtkDataSet* block = blocks[number];
    if (!block || block->GetNumberOfPoints() == 0)
    {
      continue;
    }
    if (this->Signal.Array.empty())
    {
      this->Signal.Array = DefaultSignal(block->GetPointData());
    }
    if (block->GetPointData()->GetArray(this->Signal.Array.c_str()))
    {
      this->AddFields(step, block);
      count += this->AddPoints(step, block, number, count);
    }
    else
    {
      withoutSignal = block;
    }
  }
  if (count == 0 && withoutSignal)
  {
    throw Error("At time ", this->Result.Times[step], " the input has no numeric point array",
      this->Signal.Array.empty() ? "" : " named ", this->Signal.Array,
      ". Set Signal to one that it has at all times (here: ",
      NumericArrayNames(withoutSignal->GetPointData()),
      "). For a cell array, apply Cell Centers first.");
  }
  if (this->SiteOfId.empty() && count != this->Sites->GetNumberOfPoints())
  {
    this->RefuseChangedPoints(step);
  }
}

void RecordGatherer::AddFields(Index step, vtkDataObject* data)
{
  vtkFieldData* fields = data->GetFieldData();
  InheritFields(fields, this->Sites->GetFieldData());
  vtkDataArray* forcing = fields->GetArray(arrays::Forcing);
  if (!forcing || forcing->GetNumberOfTuples() == 0 || !forcing->HasAComponentName())
  {
    return;
  }
  auto& names = this->Result.ForcingNames;
  for (int i = 0; i < forcing->GetNumberOfComponents(); ++i)
  {
    const std::string name = forcing->GetComponentName(i) ? forcing->GetComponentName(i) : "";
    const Index series = std::find(names.begin(), names.end(), name) - names.begin();
    if (series == this->Result.Forcing.cols())
    {
      names.push_back(name);
      this->Result.Forcing.conservativeResize(this->Values.rows(), series + 1);
      this->Result.Forcing.col(series).setConstant(Missing);
    }
    this->Result.Forcing(step, series) = forcing->GetComponent(0, i);
  }
}

Index RecordGatherer::AddPoints(
  Index step, vtkDataSet* block, std::size_t blockNumber, Index firstOrdinal)
{
  vtkPointData* data = block->GetPointData();
  vtkDataArray* signal = data->GetArray(this->Signal.Array.c_str());
  if (this->Signal.Component >= signal->GetNumberOfComponents())
  {
    throw Error("SignalComponent is ", this->Signal.Component, ", but the last component of ",
      this->Signal.Array, " is ", signal->GetNumberOfComponents() - 1, ".");
  }
  if (this->LastSeen.empty())
  {
    RequireRoom(this->Values.rows(), block->GetNumberOfPoints());
  }
  vtkUnsignedCharArray* ghosts = block->GetPointGhostArray();
  vtkDataArray* valid = data->GetArray("vtkValidPointMask");
  vtkAbstractArray* ids = FindIds(data);
  const std::string scope =
    ids == data->GetArray(OriginalIds) ? Text(" in block ", blockNumber) : "";
  Index count = 0;
  for (vtkIdType point = 0; point < block->GetNumberOfPoints(); ++point)
  {
    if (ghosts && ghosts->GetValue(point) != 0)
    {
      continue;
    }
    const Index site = ids ? this->FindSiteById(step, block, point, IdText(ids, point) + scope)
                           : this->FindSiteByOrder(step, block, point, firstOrdinal + count);
    if (!valid || valid->GetComponent(point, 0) != 0)
    {
      this->Values(step, site) = SignalAt(signal, point, this->Signal.Component);
    }
    ++count;
  }
  return count;
}

Index RecordGatherer::FindSiteById(Index step, vtkDataSet* block, vtkIdType point, std::string id)
{
  const auto [entry, isNew] = this->SiteOfId.try_emplace(std::move(id), this->LastSeen.size());
  const Index site = isNew ? this->AddSite(step, block, point) : entry->second;
  // Blocks may share a point, but then it lies at one place.
  if (this->LastSeen[site] == step && !this->LiesAt(site, block, point))
  {
    throw Error("Two different points have the name or id ", entry->first,
      ". Give each site its own, or remove the array of ids.");
  }
  this->LastSeen[site] = step;
  return site;
}

Index RecordGatherer::FindSiteByOrder(Index step, vtkDataSet* block, vtkIdType point, Index ordinal)
{
  if (step == 0)
  {
    return this->AddSite(step, block, point);
  }
  if (ordinal >= this->Sites->GetNumberOfPoints() || !this->LiesAt(ordinal, block, point))
  {
    this->RefuseChangedPoints(step);
  }
  return ordinal;
}

Index RecordGatherer::AddSite(Index step, vtkDataSet* block, vtkIdType point)
{
  const Index site = this->Sites->GetPoints()->InsertNextPoint(block->GetPoint(point));
  this->LastSeen.push_back(step);
  if (site == this->Values.cols())
  {
    const Index more = std::max<Index>(block->GetNumberOfPoints() - point, site / 2);
    RequireRoom(this->Values.rows(), site + more);
    this->Values.conservativeResize(Eigen::NoChange, site + more);
    this->Values.rightCols(more).setConstant(Missing);
  }

  vtkPointData* kept = this->Sites->GetPointData();
  if (site == 0)
  {
    kept->CopyStructure(block->GetPointData());
  }
  for (int i = kept->GetNumberOfArrays() - 1; i >= 0; --i)
  {
    vtkAbstractArray* to = kept->GetAbstractArray(i);
    vtkAbstractArray* from = block->GetPointData()->GetAbstractArray(to->GetName());
    if (from && from->GetDataType() == to->GetDataType() &&
      from->GetNumberOfComponents() == to->GetNumberOfComponents())
    {
      to->InsertNextTuple(point, from);
    }
    else
    {
      kept->RemoveArray(i);
    }
  }
  return site;
}

bool RecordGatherer::LiesAt(Index site, vtkDataSet* block, vtkIdType point) const
{
  Eigen::Array3d here;
  Eigen::Array3d there;
  this->Sites->GetPoint(site, here.data());
  block->GetPoint(point, there.data());
  return (here == there || (here.isNaN() && there.isNaN())).all();
}

void RecordGatherer::RefuseChangedPoints(Index step) const
{
  throw Error("The input's points change at time ", this->Result.Times[step],
    ", and nothing says which is which. Give them a Site array or global ids, for example with "
    "Generate Global Ids ahead of the filter that changes them.");
}

std::shared_ptr<const Record> RecordGatherer::Finish()
{
  const Index count = this->Sites->GetNumberOfPoints();
  this->Values.conservativeResize(Eigen::NoChange, count);
  this->Result.Values = std::make_shared<const RowMatrix>(std::move(this->Values));
  this->Result.Positions.resize(3, count);
  vtkAbstractArray* names = this->Sites->GetPointData()->GetAbstractArray(arrays::Site);
  for (Index site = 0; site < count; ++site)
  {
    this->Sites->GetPoint(site, this->Result.Positions.col(site).data());
    if (names && names->GetNumberOfComponents() == 1)
    {
      this->Result.Names.push_back(IdText(names, site));
    }
  }
  this->Sites->GetPointData()->RemoveArray(this->Signal.Array.c_str());
  vtkFieldData* fields = this->Sites->GetFieldData();
  this->Result.Geographic = IsGeographic(fields);
  this->Result.TimeUnit = GetFieldText(fields, arrays::TimeUnit);
  return std::make_shared<const Record>(std::move(this->Result));
}

} // namespace multiscale
