// SPDX-License-Identifier: BSD-3-Clause
// Times the solver on a simulated record, for Utilities/benchmark. Each line of the standard input
// is a task, and each line of the output the seconds that it took. A first 0 says that it is ready.
//
//   simulate SITES STEPS
//   write FOLDER                the record as series.csv and sites.csv
//   fit [Setting=value ...]     with the plugin's names, and Method as a number
//   respond HORIZON | save | load
#include "Solver/Fit.h"
#include "Solver/Respond/Respond.h"
#include "Solver/Simulate/Simulate.h"
#include "Solver/Storage/Storage.h"
#include "Testing/Benchmarks/Stopwatch.h"

#include <array>
#include <charconv>
#include <fstream>
#include <iostream>
#include <map>
#include <variant>

namespace multiscale
{
namespace
{

Options ReadOptions(std::istream& words)
{
  Options options;
  int method = 0;
  PaperOptions& paper = options.Paper;
  const std::map<std::string, std::variant<int*, double*>> fields{ { "Method", &method },
    { "NumberOfComponents", &options.NumberOfComponents }, { "GlobalLags", &options.GlobalLags },
    { "LocalLags", &options.LocalLags }, { "Replicates", &options.Replicates },
    { "Threads", &options.Threads }, { "LatentWeight", &paper.LatentWeight },
    { "GlobalPenalty", &paper.GlobalPenalty }, { "OwnLagPenalty", &paper.OwnLagPenalty },
    { "MembershipPenalty", &paper.MembershipPenalty }, { "LocalPenalty", &paper.LocalPenalty },
    { "MinimumSharpness", &paper.MinimumSharpness }, { "FlowSpeed", &paper.FlowSpeed },
    { "KernelRidge", &paper.KernelRidge }, { "CandidateSources", &paper.CandidateSources } };
  for (std::string name; std::getline(words >> std::ws, name, '=');)
  {
    std::visit([&](auto* field) { words >> *field; }, fields.at(name));
  }
  options.Method = static_cast<FitMethod>(method);
  return options;
}

void WriteTables(const Record& record, const std::string& folder)
{
  std::ofstream sites(folder + "/sites.csv");
  std::ofstream series(folder + "/series.csv");
  sites << "site,x,y\n";
  series << "time";
  for (Index site = 0; site < record.Positions.cols(); ++site)
  {
    sites << record.Names[site] << ',' << record.Positions(0, site) << ','
          << record.Positions(1, site) << '\n';
    series << ',' << record.Names[site];
  }
  for (Index step = 0; step < record.Times.size(); ++step)
  {
    series << '\n' << step;
    for (const double value : record.Values->row(step))
    {
      std::array<char, 32> text{ ',' };
      const char* end =
        std::to_chars(&text[1], &text.back(), value, std::chars_format::general, 6).ptr;
      series.write(text.data(), end - text.data());
    }
  }
}

class Session
{
public:
  double Run(const std::string& task, std::istream& words)
  {
    if (task == "simulate")
    {
      SimulationOptions options;
      words >> options.Sites >> options.Steps;
      return Seconds([&] { this->Simulated = Simulate(options).Record; });
    }
    if (task == "write")
    {
      std::string folder;
      std::getline(words >> std::ws, folder);
      return Seconds([&] { WriteTables(this->Simulated, folder); });
    }
    if (task == "fit")
    {
      return this->TimeFit(ReadOptions(words));
    }
    if (task == "respond")
    {
      ResponseOptions options;
      words >> options.Horizon;
      return this->TimeResponses(options);
    }
    if (task == "save")
    {
      return Seconds([&] { this->Saved = EncodeModel(this->Fitted); });
    }
    if (task == "load")
    {
      return Seconds([&] { this->Fitted = DecodeModel(this->Saved); });
    }
    throw Error("There is no task '", task, "'.");
  }

private:
  double TimeFit(const Options& options)
  {
    Result result;
    const double seconds = Seconds([&] { result = Fit(this->Simulated, options); });
    if (!result.Summary.HasModel())
    {
      throw Error(result.Summary.Reason);
    }
    this->Fitted = std::move(result.Model);
    return seconds;
  }

  // The mean over sources from one end of the aquifer to the other.
  double TimeResponses(ResponseOptions options) const
  {
    constexpr int sources = 4;
    Responder responder(this->Fitted);
    double seconds = 0;
    for (int source = 0; source < sources; ++source)
    {
      options.Source = static_cast<int>(this->Fitted.Names.size()) * source / sources;
      seconds += Seconds([&] { responder.Respond(options); });
    }
    return seconds / sources;
  }

  Record Simulated;
  Model Fitted;
  Bytes Saved;
};

} // namespace
} // namespace multiscale

int main()
try
{
  multiscale::Session session;
  std::cout << 0 << std::endl;
  for (std::string line, task; std::getline(std::cin, line);)
  {
    std::istringstream words(line);
    words >> task;
    std::cout << session.Run(task, words) << std::endl;
  }
  return 0;
}
catch (const std::exception& error)
{
  std::cerr << error.what() << '\n';
  return 1;
}
