// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Paper/PaperMethods.h"

#include "Solver/Core/Archive.h"
#include "Solver/Core/Quiet.h"
#include "Solver/Evaluate/Errors.h"
#include "Solver/Paper/ModelFitter.h"
#include "Solver/Paper/Settings.h"
#include "Solver/Prepare/Settled.h"

namespace multiscale
{
namespace
{

void NoteFoldErrors(const Record& input, const PreparedRecord& record, Options options,
  Monitor& monitor, Summary& summary)
{
  monitor.Stage("Measuring the errors", 1);
  options.ComputeErrors = false;
  options.Replicates = 0;
  const FoldFitter fit = [&](const PreparedRecord& training)
  {
    Monitor quiet = Quiet(monitor);
    Result fold;
    ModelFitter(input, training, 0).Fit(options, quiet, 1, fold);
    return fold.Model;
  };
  NoteErrors(record, options.Paper.Folds, fit, monitor, summary);
}

/// A record without its start-up, and what has been learnt of it.
struct SettledRecord
{
  SettledRecord(const Record& input, const PreparedRecord& record, bool skipStartUp)
    : StartUp(skipStartUp ? EndOfStartUp(record.Values) : 0)
    , Rest(Settled(record, this->StartUp))
    , Survey(SurveyTravel(this->Rest.Values, this->Rest.Positions))
    , Models(input, this->Rest, this->Survey.Speed)
  {
  }

  Index StartUp;
  PreparedRecord Rest;
  Travel Survey;
  ModelFitter Models;
};

class PaperFitter : public MethodFitter
{
public:
  PaperFitter(const Record& record, PreparedStore& prepared)
    : Input(record)
    , Prepared(prepared)
  {
  }

  void Fit(const Options& options, Monitor& monitor, Result& result) override
  {
    CheckSettings(options);
    const bool skip = options.Paper.SkipStartUp;
    SettledRecord& settled = this->Kept.Get(Pack(skip), monitor,
      [&] { return SettledRecord(this->Input, this->Prepared.Filled(), skip); });
    this->Prepared.Release();
    Summary& summary = result.Summary;
    summary.Note("StartUpSteps", settled.StartUp);

    Options chosen = options;
    ChooseSizes(settled.Rest.Values, settled.Survey, chosen, summary);
    settled.Models.Fit(chosen, monitor, options.ComputeErrors ? 0.6 : 1, result);
    NoteSettings(chosen, summary);
    result.Model.Mean = settled.Rest.Mean;
    result.Model.Scale = settled.Rest.Scale;
    result.Latent = Unsettled(result.Latent, this->Prepared.Outline().Values.rows());
    if (options.ComputeErrors)
    {
      NoteFoldErrors(this->Input, settled.Rest, chosen, monitor, summary);
    }
  }

private:
  const Record& Input;
  PreparedStore& Prepared;
  Memo<SettledRecord> Kept;
};

} // namespace

std::unique_ptr<MethodFitter> MakePaperFitter(const Record& record, PreparedStore& prepared)
{
  return std::make_unique<PaperFitter>(record, prepared);
}

} // namespace multiscale
