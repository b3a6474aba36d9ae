// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Parallel/Ranks.h"

#include <algorithm>
#include <condition_variable>
#include <map>
#include <mutex>
#include <set>
#include <thread>

namespace multiscale
{

// Threads that stand in for processes. A message waits for its receiver, as a long one does in MPI.
class Cluster
{
public:
  // How each rank ended: "done", or the message of its exception.
  std::vector<std::string> Run(int count, const std::function<void(int)>& work)
  {
    this->Posted.resize(count);
    std::vector<std::string> ends(count, "done");
    std::vector<std::thread> threads(count);
    for (int rank = 0; rank < count; ++rank)
    {
      threads[rank] = std::thread(
        [&, rank]
        {
          Member member(*this, rank);
          try
          {
            WithRanks(member, [&] { work(rank); });
          }
          catch (const std::exception& exception)
          {
            ends[rank] = exception.what();
          }
        });
    }
    for (std::thread& thread : threads)
    {
      thread.join();
    }
    return ends;
  }

  // The distinct messages that each rank has got through Receive, as hashes.
  std::map<int, std::set<std::size_t>> Received;

private:
  class Member : public Ranks
  {
  public:
    Member(Cluster& cluster, int rank)
      : Shared(cluster)
      , Rank(rank)
    {
    }

    int Count() const override { return static_cast<int>(this->Shared.Posted.size()); }
    int Own() const override { return this->Rank; }

    std::vector<Bytes> Exchange(const Bytes& message) override
    {
      std::unique_lock<std::mutex> lock(this->Shared.Lock);
      const std::size_t round = this->Shared.Posted[this->Rank].size();
      this->Shared.Posted[this->Rank].push_back(message);
      this->Shared.Changed.notify_all();
      std::vector<Bytes> messages;
      for (const std::vector<Bytes>& posted : this->Shared.Posted)
      {
        this->Shared.Changed.wait(lock, [&] { return posted.size() > round; });
        messages.push_back(posted[round]);
      }
      return messages;
    }

    void Sum(double* values, std::size_t count) override
    {
      const Bytes own(reinterpret_cast<const char*>(values), sizeof(double) * count);
      std::fill_n(values, count, 0);
      std::vector<double> terms(count);
      for (const Bytes& message : this->Exchange(own))
      {
        message.copy(reinterpret_cast<char*>(terms.data()), message.size());
        std::transform(terms.begin(), terms.end(), values, values, std::plus<>());
      }
    }

    void Send(const void* data, std::size_t size, int to) override
    {
      std::unique_lock<std::mutex> lock(this->Shared.Lock);
      const std::pair route(this->Rank, to);
      this->Shared.Letters[route] = { static_cast<const char*>(data), size };
      this->Shared.Changed.notify_all();
      this->Shared.Changed.wait(lock, [&] { return this->Shared.Letters.count(route) == 0; });
    }

    void Receive(void* data, std::size_t size, int from) override
    {
      std::unique_lock<std::mutex> lock(this->Shared.Lock);
      const std::pair route(from, this->Rank);
      this->Shared.Changed.wait(lock, [&] { return this->Shared.Letters.count(route) > 0; });
      const std::string_view letter = this->Shared.Letters[route];
      letter.copy(static_cast<char*>(data), size);
      this->Shared.Received[this->Rank].insert(std::hash<std::string_view>()(letter));
      this->Shared.Letters.erase(route);
      this->Shared.Changed.notify_all();
    }

  private:
    Cluster& Shared;
    int Rank;
  };

  std::mutex Lock;
  std::condition_variable Changed;
  std::vector<std::vector<Bytes>> Posted;
  std::map<std::pair<int, int>, std::string_view> Letters;
};

} // namespace multiscale
