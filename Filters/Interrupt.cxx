// SPDX-License-Identifier: BSD-3-Clause
#include "Interrupt.h"

#include <dlfcn.h>

#include <atomic>
#include <csignal>

namespace multiscale
{
namespace
{

/// From the running program, so that the filters need not link to Python. Null without it.
template <typename Type>
Type* PythonSymbol(const char* name)
{
  return reinterpret_cast<Type*>(dlsym(RTLD_DEFAULT, name));
}

bool PythonIsRunning()
{
  static const auto isInitialized = PythonSymbol<int()>("Py_IsInitialized");
  return isInitialized && isInitialized();
}

void RaiseKeyboardInterruptOnReturn()
{
  const auto raise = [](void*)
  {
    PythonSymbol<void(void*)>("PyErr_SetNone")(*PythonSymbol<void*>("PyExc_KeyboardInterrupt"));
    return -1;
  };
  PythonSymbol<int(int (*)(void*), void*)>("Py_AddPendingCall")(raise, nullptr);
}

std::atomic<bool> Pressed{ false };
bool Watching = false;
struct sigaction Previous;

} // namespace

InterruptWatch::InterruptWatch()
{
  if (Watching || !PythonIsRunning())
  {
    return;
  }
  sigaction(SIGINT, nullptr, &Previous);
  this->Installed = Watching = Previous.sa_handler != SIG_IGN;
  if (this->Installed)
  {
    struct sigaction action = {};
    action.sa_handler = [](int) { Pressed = true; };
    action.sa_flags = SA_RESETHAND | SA_RESTART;
    sigaction(SIGINT, &action, nullptr);
  }
}

InterruptWatch::~InterruptWatch()
{
  if (!this->Installed)
  {
    return;
  }
  sigaction(SIGINT, &Previous, nullptr);
  Watching = false;
  if (Pressed.exchange(false))
  {
    // ParaView's handler takes the signal's details, and one that the script has set does not.
    const bool scriptsOwn = !(Previous.sa_flags & SA_SIGINFO) && Previous.sa_handler != SIG_DFL;
    scriptsOwn ? Previous.sa_handler(SIGINT) : RaiseKeyboardInterruptOnReturn();
  }
}

bool InterruptWatch::Interrupted()
{
  return Pressed;
}

} // namespace multiscale
