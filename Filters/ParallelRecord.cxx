// SPDX-License-Identifier: BSD-3-Clause
#include "ParallelRecord.h"

#include "ParaViewRanks.h"
#include "Solver/Core/Distribute.h"
#include "Solver/Prepare/Limits.h"

#include <vtkCharArray.h>
#include <vtkCommunicator.h>
#include <vtkDataSetAttributesFieldList.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>

#include <algorithm>
#include <unordered_map>

namespace multiscale
{
namespace
{

// All that a rank has but its values.
struct Piece
{
  Record Part;
  Bytes Sites;

  Index Count() const { return this->Part.Positions.cols(); }
};

template <typename Archive>
void Fields(Archive& archive, Piece& piece)
{
  Record& part = piece.Part;
  archive(part.Times, part.TimeUnit, part.Positions, part.Geographic, part.Names, part.Forcing,
    part.ForcingNames, piece.Sites);
}

struct Origin
{
  int Rank;
  Index Site;
};

Piece OwnPiece(const Record* record, vtkPolyData* sites)
{
  if (!record)
  {
    return {};
  }
  vtkNew<vtkCharArray> buffer;
  vtkCommunicator::MarshalDataObject(sites, buffer);
  return { *record, Bytes(buffer->GetPointer(0), buffer->GetNumberOfValues()) };
}

std::vector<Origin> DistinctSites(const std::vector<Piece>& pieces)
{
  std::vector<Origin> origins;
  std::unordered_map<std::string, int> firstRank;
  for (int rank = 0; rank < static_cast<int>(pieces.size()); ++rank)
  {
    const Record& part = pieces[rank].Part;
    for (Index site = 0; site < pieces[rank].Count(); ++site)
    {
      const std::string key =
        part.Names.empty() ? Pack(Vector(part.Positions.col(site))) : part.Names[site];
      if (firstRank.emplace(key, rank).first->second == rank)
      {
        origins.push_back({ rank, site });
      }
    }
  }
  return origins;
}

/// Those `columns` of `values`, without a copy if they are all.
std::shared_ptr<const RowMatrix> Columns(
  const std::shared_ptr<const RowMatrix>& values, const std::vector<Index>& columns)
{
  if (static_cast<Index>(columns.size()) == values->cols())
  {
    return values;
  }
  RequireRoom(values->rows(), columns.size());
  return std::make_shared<const RowMatrix>((*values)(Eigen::all, columns));
}

/// `own` is this rank's piece, or null.
Record JoinRecords(const std::vector<Piece>& pieces, const std::vector<Origin>& origins,
  const Record* own, int ownRank)
{
  Record whole = pieces[origins.front().Rank].Part;
  const auto count = static_cast<Index>(origins.size());
  whole.Positions.resize(3, count);
  whole.Names.resize(whole.Names.empty() ? 0 : count);
  std::vector<Index> counts(pieces.size()), ownColumns;
  for (Index site = 0; site < count; ++site)
  {
    const auto [rank, column] = origins[site];
    const Record& part = pieces[rank].Part;
    if (part.Times.size() != whole.Times.size() || part.Names.empty() != whole.Names.empty())
    {
      throw Error("The ranks' parts of the input differ in their time steps or in having a Site "
                  "array. Give all parts the same.");
    }
    whole.Positions.col(site) = part.Positions.col(column);
    if (!whole.Names.empty())
    {
      whole.Names[site] = part.Names[column];
    }
    ++counts[rank];
    if (rank == ownRank)
    {
      ownColumns.push_back(column);
    }
  }
  whole.Held = Holdings(counts, ownRank);
  whole.Values = ownColumns.empty() ? std::make_shared<const RowMatrix>(whole.Times.size(), 0)
                                    : Columns(own->Values, ownColumns);
  return whole;
}

vtkSmartPointer<vtkPolyData> JoinSites(
  std::vector<Piece>& pieces, const std::vector<Origin>& origins, const Points& positions)
{
  std::vector<vtkSmartPointer<vtkDataObject>> parts(pieces.size());
  std::vector<int> placeInList(pieces.size());
  vtkDataSetAttributesFieldList arrays;
  for (std::size_t rank = 0, listed = 0; rank < pieces.size(); ++rank)
  {
    if (pieces[rank].Count() > 0)
    {
      vtkNew<vtkCharArray> buffer;
      buffer->SetArray(pieces[rank].Sites.data(), pieces[rank].Sites.size(), 1);
      parts[rank] = vtkCommunicator::UnMarshalDataObject(buffer);
      arrays.IntersectFieldList(parts[rank]->GetAttributes(vtkDataObject::POINT));
      placeInList[rank] = static_cast<int>(listed++);
    }
  }
  auto sites = vtkSmartPointer<vtkPolyData>::New();
  vtkNew<vtkPoints> points;
  points->SetDataTypeToDouble();
  sites->SetPoints(points);
  sites->GetFieldData()->ShallowCopy(parts[origins.front().Rank]->GetFieldData());
  sites->GetPointData()->CopyAllOn();
  sites->GetPointData()->CopyAllocate(arrays, positions.cols());
  for (const auto& [rank, site] : origins)
  {
    const vtkIdType point =
      points->InsertNextPoint(positions.col(points->GetNumberOfPoints()).data());
    arrays.CopyData(placeInList[rank], parts[rank]->GetAttributes(vtkDataObject::POINT), site,
      sites->GetPointData(), point);
  }
  return sites;
}

} // namespace

void JoinPieces(std::shared_ptr<const Record>& record, vtkSmartPointer<vtkPolyData>& sites)
{
  ParaViewRanks ranks;
  if (ranks.Count() == 1)
  {
    return;
  }
  std::vector<Piece> pieces = OnEachRank(OwnPiece(record.get(), sites));
  const std::vector<Origin> origins = DistinctSites(pieces);
  if (origins.empty())
  {
    throw Error("The input has no points on any rank. Look for an earlier error.");
  }
  record = std::make_shared<const Record>(JoinRecords(pieces, origins, record.get(), ranks.Own()));
  sites = JoinSites(pieces, origins, record->Positions);
}

void CollectOnFirstRank(std::shared_ptr<const Record>& record)
{
  if (record->Held.IsWhole())
  {
    return;
  }
  ParaViewRanks ranks;
  const RowMatrix& own = *record->Values;
  const std::vector<Index> counts = OnEachRank(own.cols());
  const Index sites = record->Positions.cols();
  auto whole = std::make_shared<Record>(*record);
  whole->Held = {};
  std::shared_ptr<RowMatrix> values;
  if (ranks.Own() == 0 && counts[0] < sites)
  {
    RequireRoom(own.rows(), sites);
    whole->Values = values = std::make_shared<RowMatrix>(own.rows(), sites);
    values->leftCols(own.cols()) = own;
  }
  // A rank that has run out of memory says so here, before the others start to send.
  OnAnyRank(false);
  Index first = counts[0];
  for (int rank = 1; rank < ranks.Count(); first += counts[rank++])
  {
    for (Index step = 0; step < own.rows() && counts[rank] > 0; ++step)
    {
      if (ranks.Own() == rank)
      {
        ranks.Send(own.row(step).data(), sizeof(double) * counts[rank], 0);
      }
      else if (values)
      {
        ranks.Receive(&(*values)(step, first), sizeof(double) * counts[rank], rank);
      }
    }
  }
  record = std::move(whole);
}

} // namespace multiscale
