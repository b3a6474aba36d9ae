// SPDX-License-Identifier: BSD-3-Clause
#pragma once

namespace multiscale
{

/// Notices Ctrl-C while it lives, and passes it on to Python as KeyboardInterrupt. ParaView's own
/// handler would end the program with a stack trace, and Python's would wait for the fit to return.
/// A second Ctrl-C ends the program. Without Python it does nothing. Watches may nest.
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
