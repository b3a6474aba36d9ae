// SPDX-License-Identifier: BSD-3-Clause
#include "ParallelRecord.h"

#include "ParaViewRanks.h"
#include "Solver/Parallel/Distribute.h"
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

template <typename Archive>
void Fields(Archive& archive, Samples& samples)
{
  archive(samples.Times, samples.Values);
}

namespace
{

// All that a rank has but its values.
struct Piece
{
  Record Part;
  Bytes Sites;

  /// Per site.
  Eigen::VectorXi MissingValues;

  Index Count() const { return this->Part.Positions.cols(); }
};

template <typename Archive>
void Fields(Archive& archive, Piece& piece)
{
  Record& part = piece.Part;
  archive(part.Times, part.TimeUnit, part.Positions, part.Geographic, part.Names, part.Forcing,
    part.ForcingNames, part.AsSampled, piece.Sites, piece.MissingValues);
}

struct Origin
{
  int Rank;
  Index Site;
};

/// A site of a later rank that may have values which its first rank lacks, as when it has moved.
struct Duplicate
{
  Origin Later;

  /// Its number among the distinct sites.
  Index Site;
};

Piece OwnPiece(const Record* record, vtkPolyData* sites)
{
  if (!record)
  {
    return {};
  }
  Eigen::VectorXi missing = Eigen::VectorXi::Zero(record->Values->cols());
  for (const auto row : record->Values->rowwise())
  {
    missing += row.transpose().array().isNaN().cast<int>().matrix();
  }
  vtkNew<vtkCharArray> buffer;
  vtkCommunicator::MarshalDataObject(sites, buffer);
  return { *record, Bytes(buffer->GetPointer(0), buffer->GetNumberOfValues()), missing };
}

std::vector<Origin> DistinctSites(
  const std::vector<Piece>& pieces, std::vector<Duplicate>& duplicates)
{
  std::vector<Origin> origins;
  std::unordered_map<std::string, Index> numbers;
  for (int rank = 0; rank < static_cast<int>(pieces.size()); ++rank)
  {
    const Record& part = pieces[rank].Part;
    for (Index site = 0; site < pieces[rank].Count(); ++site)
    {
      const std::string key =
        part.Names.empty() ? Pack(Vector(part.Positions.col(site))) : part.Names[site];
      const auto [entry, isNew] = numbers.emplace(key, origins.size());
      if (isNew || origins[entry->second].Rank == rank)
      {
        origins.push_back({ rank, site });
      }
      else if (const Origin first = origins[entry->second];
               pieces[first.Rank].MissingValues(first.Site) > 0)
      {
        duplicates.push_back({ { rank, site }, entry->second });
      }
    }
  }
  return origins;
}

/// Fills the gaps of the `joined` record from the duplicates. `own` is this rank's piece, or null.
void FillFromDuplicates(const std::vector<Duplicate>& duplicates,
  const std::vector<Origin>& origins, const Record* own, Record& joined)
{
  ParaViewRanks ranks;
  const auto isOwn = [&](const Duplicate& one) { return origins[one.Site].Rank == ranks.Own(); };
  std::shared_ptr<RowMatrix> values;
  if (std::any_of(duplicates.begin(), duplicates.end(), isOwn))
  {
    joined.Values = values = std::make_shared<RowMatrix>(*joined.Values);
  }
  Vector series(joined.Times.size());
  // A rank that has run out of memory says so here, before the others start to send.
  OnAnyRank(false);
  for (const Duplicate& duplicate : duplicates)
  {
    if (duplicate.Later.Rank == ranks.Own())
    {
      series = own->Values->col(duplicate.Later.Site);
      ranks.Send(series.data(), sizeof(double) * series.size(), origins[duplicate.Site].Rank);
    }
    else if (isOwn(duplicate))
    {
      ranks.Receive(series.data(), sizeof(double) * series.size(), duplicate.Later.Rank);
      auto kept = values->col(duplicate.Site - joined.Held.First());
      kept = kept.array().isNaN().select(series, kept);
    }
  }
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
  for (const Piece& piece : pieces)
  {
    const Record& part = piece.Part;
    if (piece.Count() > 0 &&
      (part.Times.size() != whole.Times.size() || part.Names.empty() != whole.Names.empty()))
    {
      throw Error("The ranks' parts of the input differ in their time steps or in having a Site "
                  "array. Give all parts the same.");
    }
  }
  const auto count = static_cast<Index>(origins.size());
  whole.Positions.resize(3, count);
  whole.Names.resize(whole.Names.empty() ? 0 : count);
  std::vector<Index> counts(pieces.size()), ownColumns;
  for (Index site = 0; site < count; ++site)
  {
    const auto [rank, column] = origins[site];
    const Record& part = pieces[rank].Part;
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
  std::vector<Duplicate> duplicates;
  const std::vector<Origin> origins = DistinctSites(pieces, duplicates);
  if (origins.empty())
  {
    throw Error("The input has no points on any rank. Look for an earlier error.");
  }
  Record joined = JoinRecords(pieces, origins, record.get(), ranks.Own());
  FillFromDuplicates(duplicates, origins, record.get(), joined);
  record = std::make_shared<const Record>(std::move(joined));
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
