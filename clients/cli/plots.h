// Plots, as text for a terminal and as SVG for --out.
#pragma once

#include <string>
#include <vector>

#include "clients/cli/command.h"

namespace lyceum::cli {

// Twenty characters, of which that share is filled.
std::string Bar(double share);

struct Curve {
  struct Point {
    double x;  // Rising from point to point.
    double y;  // Not negative.
    double margin = 0;
  };

  std::string name;  // Ours, not a user's.
  std::vector<Point> points;
  bool has_own_scale = false;  // Of the second curve, on the right.
};

// The second curve may be empty. Margins are drawn as bands.
std::string SvgPlot(std::string_view x_name, const Curve& first, const Curve& second);

Parameter PlotParameter();
absl::Status CheckPlotPath(const Arguments& arguments, const std::vector<std::string>& inputs = {});

}  // namespace lyceum::cli
