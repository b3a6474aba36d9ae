// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/Search/Knowledge.h"

#include "Solver/Transport/Search/Link.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>

namespace multiscale
{
namespace
{

/// Finds the prepared column of a site's name.
class Columns
{
public:
  Columns(const Record& record, const PreparedRecord& prepared)
  {
    for (const std::string& name : record.Names)
    {
      this->ByName[name] = -1;
    }
    for (std::size_t column = 0; column < prepared.Sites.size(); ++column)
    {
      this->ByName[record.Names[prepared.Sites[column]]] = column;
    }
  }

  /// -1 for a site that was left out, unless it is `needed`.
  int operator()(const std::string& name, const char* setting, bool needed) const
  {
    const auto found = this->ByName.find(name);
    if (found == this->ByName.end())
    {
      throw Error(setting, " names \"", name,
        "\", but the input has no site or series of that name. ", "Check its spelling.");
    }
    if (needed && found->second < 0)
    {
      throw Error(setting, " names \"", name,
        "\", which was left out because its values cannot be ", "fitted. Remove it from ", setting,
        ".");
    }
    return found->second;
  }

private:
  std::unordered_map<std::string, int> ByName;
};

} // namespace

void SourcePool::Add(int site, int rank)
{
  if (PlaceOf(site, this->Sites) < 0)
  {
    this->Sites.push_back(site);
    this->Ranks.push_back(rank);
  }
}

Knowledge::Knowledge(
  const Record& record, const PreparedRecord& prepared, const TransportOptions& options)
  : IsForcing(prepared.Sites.size())
{
  const Columns columnOf(record, prepared);
  for (const std::string& name : options.ForcingSeries)
  {
    const auto& names = record.ForcingNames;
    const auto named = std::find(names.begin(), names.end(), name);
    if (named != names.end())
    {
      this->ForcingSeries.push_back(named - names.begin());
      continue;
    }
    const int column = columnOf(name, "ForcingSeries", true);
    this->ForcingSites.push_back(column);
    this->IsForcing[column] = true;
  }

  if (options.Head.size() > 0)
  {
    if (options.Head.size() != record.Positions.cols())
    {
      throw Error("The head has ", options.Head.size(), " values for ", record.Positions.cols(),
        " sites. Give one per site.");
    }
    this->Head = options.Head(prepared.Sites);
    this->HeadIsComplete = this->Head.allFinite();
  }
  for (const auto& [source, target] : options.ForbiddenEdges)
  {
    this->Forbidden.emplace(
      columnOf(source, "ForbiddenEdges", false), columnOf(target, "ForbiddenEdges", false));
  }
  for (const auto& [source, target] : options.RequiredEdges)
  {
    const int from = columnOf(source, "RequiredEdges", true),
              to = columnOf(target, "RequiredEdges", true);
    if (from == to || this->Forbidden.count({ from, to }) > 0)
    {
      throw Error("The edge from \"", source, "\" to \"", target, "\" is required, but it ",
        from == to ? "joins a site to itself" : "is also forbidden",
        ". Remove it from RequiredEdges.");
    }
    this->Required.emplace(from, to);
  }
  for (const std::string& name : options.SourceSites)
  {
    this->Inputs.insert(columnOf(name, "SourceSites", true));
  }
}

Series Knowledge::Forcing(const PreparedRecord& prepared) const
{
  Series forcing(prepared.Values.rows(), this->ForcingSeries.size() + this->ForcingSites.size());
  for (std::size_t f = 0; f < this->ForcingSeries.size(); ++f)
  {
    forcing.col(f) = prepared.Forcing.col(this->ForcingSeries[f]);
  }
  forcing.rightCols(this->ForcingSites.size()) =
    prepared.Held.Collect(prepared.Values, this->ForcingSites);
  return forcing;
}

void Knowledge::Order(const Vector& lateness)
{
  this->Lateness = lateness;
}

bool Knowledge::InOrder(int source, int target) const
{
  if (this->Lateness.size() == 0)
  {
    return true;
  }
  const bool byHead = this->HeadIsComplete && this->Head(source) != this->Head(target);
  return byHead ? this->Head(source) > this->Head(target)
                : this->Lateness(source) < this->Lateness(target);
}

bool Knowledge::Allows(int source, int target) const
{
  const bool uphill = this->Head.size() > 0 && this->Head(source) < this->Head(target);
  const bool opposed = this->Lateness.size() > 0 && this->Requires(target, source);
  return source != target && !uphill && !opposed && !this->IsForcing[source] &&
    !this->IsForcing[target] && this->InOrder(source, target) &&
    this->Forbidden.count({ source, target }) == 0 && this->Inputs.count(target) == 0;
}

std::vector<SourcePool> Knowledge::Pools(const std::vector<std::vector<int>>& neighbours) const
{
  std::vector<SourcePool> pools(neighbours.size());
  for (std::size_t target = 0; target < pools.size(); ++target)
  {
    for (std::size_t rank = 0; rank < neighbours[target].size(); ++rank)
    {
      if (this->Allows(neighbours[target][rank], target))
      {
        pools[target].Add(neighbours[target][rank], rank);
      }
    }
  }
  for (const auto& [source, target] : this->Required)
  {
    pools[target].Add(source, 0);
    pools[target].Required.push_back(source);
  }
  return pools;
}

} // namespace multiscale
