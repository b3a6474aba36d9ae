// SPDX-License-Identifier: BSD-3-Clause
#include "ParallelRecord.h"

#include "ParaViewRanks.h"
#include "Solver/Prepare/Limits.h"
#include "Solver/Storage/Distribute.h"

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

// All that a rank has but its values, which are too large to be packed.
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

void ShareValues(ParaViewRanks& ranks, std::vector<Piece>& pieces)
{
  std::vector<double*> buffers;
  for (Piece& piece : pieces)
  {
    if (!piece.Part.Values)
    {
      RequireRoom(piece.Part.Times.size(), piece.Count());
      piece.Part.Values = std::make_shared<RowMatrix>(piece.Part.Times.size(), piece.Count());
    }
    // The sender's own values are only read.
    buffers.push_back(const_cast<double*>(piece.Part.Values->data()));
  }
  // A rank that has run out of memory says so here, before the others start to send.
  OnAnyRank(false);
  for (int rank = 0; rank < ranks.Count(); ++rank)
  {
    ranks.Broadcast(buffers[rank], sizeof(double) * pieces[rank].Part.Values->size(), rank);
  }
}

Record JoinRecords(const std::vector<Piece>& pieces, const std::vector<Origin>& origins)
{
  Record whole = pieces[origins.front().Rank].Part;
  const auto count = static_cast<Index>(origins.size());
  if (count == whole.Positions.cols())
  {
    return whole;
  }
  RequireRoom(whole.Times.size(), count);
  auto values = std::make_shared<RowMatrix>(whole.Times.size(), count);
  whole.Positions.resize(3, count);
  whole.Names.resize(whole.Names.empty() ? 0 : count);
  for (Index site = 0; site < count; ++site)
  {
    const Record& part = pieces[origins[site].Rank].Part;
    if (part.Times.size() != whole.Times.size() || part.Names.empty() != whole.Names.empty())
    {
      throw Error("The ranks' parts of the input differ in their time steps or in having a Site "
                  "array. Give all parts the same.");
    }
    whole.Positions.col(site) = part.Positions.col(origins[site].Site);
    if (!whole.Names.empty())
    {
      whole.Names[site] = part.Names[origins[site].Site];
    }
  }
  for (Index step = 0; step < values->rows(); ++step)
  {
    std::transform(origins.begin(), origins.end(), values->row(step).data(),
      [&](const Origin& origin) { return (*pieces[origin.Rank].Part.Values)(step, origin.Site); });
  }
  whole.Values = std::move(values);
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

void ShareRecord(std::shared_ptr<const Record>& record, vtkSmartPointer<vtkPolyData>& sites)
{
  ParaViewRanks ranks;
  if (ranks.Count() == 1)
  {
    return;
  }
  // With as many tasks as ranks, each rank gets the one of its own number.
  std::vector<Piece> pieces =
    Distribute(ranks.Count(), [&](Index) { return OwnPiece(record.get(), sites); });
  const std::vector<Origin> origins = DistinctSites(pieces);
  if (origins.empty())
  {
    throw Error("The input has no points on any rank. Look for an earlier error.");
  }
  ShareValues(ranks, pieces);
  record = std::make_shared<const Record>(JoinRecords(pieces, origins));
  sites = JoinSites(pieces, origins, record->Positions);
}

} // namespace multiscale
