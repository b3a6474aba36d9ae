// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/RegressionFitter.h"

#include "Solver/Core/Archive.h"
#include "Solver/Core/Quiet.h"
#include "Solver/Evaluate/Errors.h"
#include "Solver/Prepare/Arrange.h"
#include "Solver/Prepare/Limits.h"
#include "Solver/Prepare/Settled.h"
#include "Solver/Transport/Components/Components.h"
#include "Solver/Transport/LocalFitter.h"
#include "Solver/Transport/PeakMemory.h"

#include <algorithm>

namespace multiscale
{
namespace
{

void NoteChoices(const Options& chosen, const Summary& remarks, Summary& summary)
{
  const auto word = [](Choice choice) {
    return choice == Choice::Automatic ? "Automatic" : choice == Choice::Yes ? "Yes" : "No";
  };
  const TransportOptions& transport = chosen.Transport;
  summary.Note("LocalLags", chosen.LocalLags);
  summary.Note("Replicates", chosen.Replicates);
  summary.Note("TracerTest", "No");
  summary.Note("Differencing", word(transport.Differencing));
  summary.Note("SameStepTravel", word(transport.SameStepTravel));
  summary.Note("CommonDrivers", transport.CommonDrivers);
  summary.Note("SlowDrivers", transport.SlowDrivers);
  summary.Note("EdgePrice", transport.EdgePrice);
  summary.Append(remarks);
}

/// Every rank takes the whole record for this, since the forecasts run through all sites at once.
Summary FoldErrors(
  const Record& record, PreparedStore& prepared, Index startUp, Options chosen, Monitor& monitor)
{
  monitor.Stage("Measuring the errors", 1);
  chosen.Replicates = 0;
  const FoldFitter fit = [&](const PreparedRecord& training)
  {
    Monitor quiet = Quiet(monitor);
    PreparedStore store([&](Summary&) { return SpreadEvenly(training); });
    Model model;
    model.Local = LocalFitter(record, store).Fit(chosen, quiet, 1).Sites;
    return model;
  };
  const PreparedRecord settled = Gathered(Settled(prepared.Filled(), startUp));
  prepared.Release();
  Summary errors;
  NoteErrors(settled, chosen.Paper.Folds, fit, monitor, errors);
  return errors;
}

class RegressionFitter : public MethodFitter
{
public:
  RegressionFitter(const Record& record, PreparedStore& prepared)
    : Input(record)
    , Prepared(prepared)
    , Local(record, prepared)
  {
    const Series& own = prepared.Outline().Values;
    RequireMemory(PeakMemory(own.rows(), own.cols()) - sizeof(float) * own.size(), "The fit");
  }

  void Fit(const Options& options, Monitor& monitor, Result& result) override
  {
    const double end = options.ComputeErrors ? 0.2 : 1;
    const LocalGraph& local =
      this->Local.Fit(options, monitor, 0.9 * end, [&] { this->CentredSeries.Forget(); });
    result.Model.Local = local.Sites;
    Options chosen = options;
    chosen.Transport = local.Chosen.Transport;
    chosen.LocalLags = local.Chosen.Lags;
    chosen.Replicates = local.Replicates;

    monitor.Stage("Fitting the components", end);
    const Index startUp = local.Chosen.StartUp;
    const Series& centred = this->CentredSeries.Get(Pack(startUp), monitor,
      [&]
      {
        Series values = this->Prepared.Take();
        CentreFrom(startUp, values);
        return values;
      });
    FitComponents(centred.bottomRows(centred.rows() - startUp), this->Prepared.Outline(), chosen,
      monitor, result);
    result.Latent = Unsettled(result.Latent, centred.rows());
    NoteChoices(chosen, local.Chosen.Remarks, result.Summary);
    if (options.ComputeErrors)
    {
      result.Summary.Append(
        this->Errors.Get(LocalFitter::Key(chosen) + Pack(chosen.Paper.Folds), monitor,
          [&] { return FoldErrors(this->Input, this->Prepared, startUp, chosen, monitor); }));
    }
  }

private:
  const Record& Input;
  PreparedStore& Prepared;
  LocalFitter Local;

  /// The prepared series, centred on the steps after the start-up.
  Memo<Series> CentredSeries;
  Memo<Summary> Errors;
};

} // namespace

std::unique_ptr<MethodFitter> MakeRegressionFitter(const Record& record, PreparedStore& prepared)
{
  return std::make_unique<RegressionFitter>(record, prepared);
}

} // namespace multiscale
