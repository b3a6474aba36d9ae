#pragma once
#include "Solver/Transport/Curves.h"
#include "Solver/Transport/Link.h"
namespace multiscale { std::vector<TargetFit> FitCurves(const std::vector<Curve>& curves, const Points& positions, const ShapeGrid& grid); }
