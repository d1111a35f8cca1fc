#include "clients/cli/plots.h"

#include <fmt/core.h>

#include <cmath>

#include "absl/strings/match.h"
#include "clients/cli/output_file.h"

namespace lyceum::cli {
namespace {

constexpr const char* kFrame =
    R"svg(<svg xmlns="http://www.w3.org/2000/svg" viewBox="-60 -40 640 390" font-family="sans-serif" font-size="13">
<rect x="-60" y="-40" width="640" height="390" fill="white"/>
{0}<g color="#5560e8">{1}<text y="-16" fill="currentColor">{2}</text></g>
<g color="#c56a0c">{3}<text x="500" y="-16" text-anchor="end" fill="currentColor">{4}</text></g>
<text x="250" y="340" text-anchor="middle">{5}</text>
</svg>
)svg";
constexpr const char* kTick =
    R"svg(<path d="M0 {0}H500M{1} 0V300" stroke="#ddd"/><text x="-8" y="{0}" dy="4" text-anchor="end">{2:.6g}</text><text x="508" y="{0}" dy="4">{3:.6g}</text><text x="{1}" y="320" text-anchor="middle">{4:.6g}</text>
)svg";
constexpr const char* kLine =
    R"svg(<polygon points="{0}" fill="currentColor" opacity="0.15"/><polyline points="{1}" fill="none" stroke="currentColor" stroke-width="2"/>)svg";
constexpr int kTicks = 5;

// So that each tick is a whole number.
double TopOf(const Curve& curve) {
  double top = 1;
  for (const Curve::Point& point : curve.points) top = std::max(top, point.y + point.margin);
  return std::ceil(top / kTicks) * kTicks;
}

}  // namespace

std::string Bar(double share) {
  constexpr int kWidth = 20;
  return fmt::format("{:.<{}}", std::string(std::lround(share * kWidth), '#'), kWidth);
}

std::string SvgPlot(std::string_view x_name, const Curve& first, const Curve& second) {
  const double start = first.points.front().x;
  const double span = std::max(first.points.back().x - start, 1e-9);
  const double left = second.has_own_scale ? TopOf(first) : std::max(TopOf(first), TopOf(second));
  const double right = second.has_own_scale ? TopOf(second) : left;
  std::string ticks;
  for (int i = 0; i <= kTicks; ++i) {
    ticks += fmt::format(kTick, 300 - 60 * i, 100 * i, left * i / kTicks, right * i / kTicks,
                         start + span * i / kTicks);
  }
  const auto draw = [&](const Curve& curve, double top) {
    std::string line;
    std::string band;
    for (const auto& [x, y, margin] : curve.points) {
      const auto at = [&, across = 500 * (x - start) / span](double height) {
        return fmt::format("{:.1f},{:.1f} ", across, 300 * (1 - std::max(height, 0.0) / top));
      };
      line += at(y);
      band = at(y + margin).append(band).append(at(y - margin));
    }
    return fmt::format(kLine, band, line);
  };
  return fmt::format(kFrame, ticks, draw(first, left), first.name, draw(second, right), second.name,
                     x_name);
}

Parameter PlotParameter() { return {"--out", "FILE", "Also draw the plot, as SVG"}; }

absl::Status CheckPlotPath(const Arguments& arguments, const std::vector<std::string>& inputs) {
  if (!arguments.Has("--out")) return absl::OkStatus();
  const std::string out = arguments.Get("--out");
  if (!absl::EndsWithIgnoreCase(out, ".svg")) return BadInput("USAGE", "--out takes a .svg file");
  return CheckOutputPath(out, inputs);
}

}  // namespace lyceum::cli
