// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Parallel/SiteSeries.h"

#include "Solver/Core/Error.h"

#include <algorithm>
#include <utility>

namespace multiscale
{

SiteSeries::SiteSeries(const Series& own, Holdings holdings)
  : Own(own)
  , Held(std::move(holdings))
{
}

void SiteSeries::Borrow(const std::vector<int>& sites)
{
  std::vector<int> foreign;
  std::copy_if(sites.begin(), sites.end(), std::back_inserter(foreign),
    [&](int site) { return !this->Owns(site); });
  this->Borrowed.clear();
  this->Copies.resize(0, 0);
  foreign = Distinct({ foreign });
  this->Copies = this->Held.Collect(this->Own, foreign);
  this->Borrowed = std::move(foreign);
}

Series::ConstColXpr SiteSeries::operator[](int site) const
{
  if (this->Owns(site))
  {
    return this->Own.col(site - this->Held.First());
  }
  const auto found = std::lower_bound(this->Borrowed.begin(), this->Borrowed.end(), site);
  if (found == this->Borrowed.end() || *found != site)
  {
    throw Error("A rank needs a series that it has not fetched. Fit on one rank, and report this.");
  }
  return this->Copies.col(found - this->Borrowed.begin());
}

bool SiteSeries::Owns(int site) const
{
  return site >= this->Held.First() && site < this->Held.First() + this->Own.cols();
}

std::vector<int> Distinct(const std::vector<std::vector<int>>& lists)
{
  // Pools overlap so much that marking is far quicker than sorting.
  std::vector<char> listed;
  for (const std::vector<int>& list : lists)
  {
    for (const int number : list)
    {
      listed.resize(std::max<std::size_t>(listed.size(), number + 1));
      listed[number] = 1;
    }
  }
  std::vector<int> all;
  for (std::size_t number = 0; number < listed.size(); ++number)
  {
    if (listed[number] != 0)
    {
      all.push_back(number);
    }
  }
  return all;
}

} // namespace multiscale
