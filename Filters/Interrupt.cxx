// SPDX-License-Identifier: BSD-3-Clause
#include "Interrupt.h"

#include <atomic>
#include <csignal>

namespace multiscale
{
namespace
{

std::atomic<bool> Pressed{ false };
struct sigaction Previous;

void OnInterrupt(int signal)
{
  Pressed = true;
  Previous.sa_handler(signal);
}

} // namespace

InterruptWatch::InterruptWatch()
{
  struct sigaction action = {};
  sigaction(SIGINT, nullptr, &action);
  this->Installed = !(action.sa_flags & SA_SIGINFO) && action.sa_handler != SIG_DFL &&
    action.sa_handler != SIG_IGN && action.sa_handler != OnInterrupt;
  if (this->Installed)
  {
    Previous = action;
    action.sa_handler = OnInterrupt;
    sigaction(SIGINT, &action, nullptr);
  }
}

InterruptWatch::~InterruptWatch()
{
  if (this->Installed)
  {
    sigaction(SIGINT, &Previous, nullptr);
    Pressed = false;
  }
}

bool InterruptWatch::Interrupted()
{
  return Pressed;
}

} // namespace multiscale
