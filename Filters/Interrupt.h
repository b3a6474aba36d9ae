// SPDX-License-Identifier: BSD-3-Clause
#pragma once

namespace multiscale
{

/// Notices Ctrl-C while it lives. Python only notes the signal and waits for the running call to
/// return, so without this a script could not be stopped during a fit. The program's own handler
/// still runs, and a program that has none still ends at once. Watches may nest.
class InterruptWatch
{
public:
  InterruptWatch();
  ~InterruptWatch();
  InterruptWatch(const InterruptWatch&) = delete;
  void operator=(const InterruptWatch&) = delete;

  static bool Interrupted();

private:
  bool Installed = false;
};

} // namespace multiscale
