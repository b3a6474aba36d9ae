// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Prepare/PreparedStore.h"
#include "Solver/Transport/Drivers/Conditioning.h"
#include "Solver/Transport/Search/Knowledge.h"

namespace multiscale
{

/// Keeps a conditioned record as PreparedStore keeps a prepared one. Of a large record, only one of
/// the two has its series at a time.
class ConditionedStore
{
public:
  /// It keeps a reference to `prepared`.
  ConditionedStore(
    PreparedStore& prepared, Knowledge knowledge, multiscale::Options options, Monitor& monitor);

  /// Always the same object. All ranks must call it together.
  const ConditionedRecord& Filled(Monitor& monitor);

  void Release();

private:
  ConditionedRecord Make(Monitor& monitor);

  PreparedStore& Prepared;
  Knowledge Known;
  multiscale::Options Options;
  ConditionedRecord Kept;
  bool Released = false;
};

} // namespace multiscale
