#pragma once
#include <cstdlib>
#include <cstdio>
#define Knob(name, value) ([] { static const double v = std::getenv(name) ? std::atof(std::getenv(name)) : (value); return v; }())
