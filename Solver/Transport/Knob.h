#pragma once
#include <cstdio>
#include <cstdlib>
#define Knob(name, value)                                                                          \
  (                                                                                                \
    []                                                                                             \
    {                                                                                              \
      static const double v = std::getenv(name) ? std::atof(std::getenv(name)) : (value);          \
      return v;                                                                                    \
    }())
