// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Answers/MatchedRecord.h"

#include "Solver/Core/Error.h"

#include <unordered_map>

namespace multiscale
{
namespace
{

Samples SamplesOf(const Record& record, Index site)
{
  if (!record.AsSampled.empty())
  {
    return record.AsSampled[site];
  }
  Samples samples;
  for (Index row = 0; row < record.Times.size(); ++row)
  {
    if (const double value = (*record.Values)(row, site); std::isfinite(value))
    {
      samples.Times.push_back(record.Times(row));
      samples.Values.push_back(value);
    }
  }
  return samples;
}

} // namespace

MatchedRecord::MatchedRecord(const Model& model, const Record& record, double shift)
  : Times(model.Names.size())
  , Values(model.Names.size())
  , Shift(shift)
{
  RequireSameTimeUnit(model, record);
  std::unordered_map<std::string, Index> columns;
  for (Index column = 0; column < record.Values->cols(); ++column)
  {
    columns.emplace(record.Names.empty() ? std::to_string(column) : record.Names[column], column);
  }
  bool any = false;
  for (std::size_t site = 0; site < model.Names.size(); ++site)
  {
    if (const auto found = columns.find(model.Names[site]); found != columns.end())
    {
      const Samples samples = SamplesOf(record, found->second);
      const auto count = static_cast<Index>(samples.Times.size());
      this->Times[site] = shift + Eigen::ArrayXd::Map(samples.Times.data(), count);
      this->Values[site] = Eigen::ArrayXd::Map(samples.Values.data(), count);
      any = any || count > 0;
      if ((this->Values[site] < 0).any())
      {
        this->LeastPossible = -std::numeric_limits<double>::infinity();
      }
    }
  }
  if (!any)
  {
    throw Error("The record does not match the model: it has no values of any of the model's ",
      "sites, such as '", model.Names.front(), "'. Choose the record that was fitted as Input.");
  }
}

void RequireSameTimeUnit(const Model& model, const Record& record)
{
  if (!record.TimeUnit.empty() && !model.TimeUnit.empty() && record.TimeUnit != model.TimeUnit)
  {
    throw Error("The record counts time in ", record.TimeUnit, " and the model in ", model.TimeUnit,
      ". Read the record with the model's unit.");
  }
}

} // namespace multiscale
