// Times the adviser on networks of several shapes, and compares its estimates with exact figures.
// With a folder, it also leaves the networks and alerts there.
#include <fmt/core.h>

#include <cmath>
#include <fstream>

#include "services/inference/noisy_or/appraisal.h"
#include "tests/support/incidents.h"
#include "tests/support/scratch.h"

namespace lyceum::intrusion {
namespace {

using test::IncidentShape;
using enum IncidentShape::Rules;

void Time(const std::string& name, const IncidentShape& shape, const char* folder) {
  double slowest = 0;
  double error = 0;
  double regret = 0;
  size_t exposures = 0;
  for (uint64_t seed = 1; seed <= 3; ++seed) {
    Random random(seed);
    const IncidentFiles files = RandomIncident(shape, random);
    for (const SourceText& file : {files.network, files.alerts}) {
      if (folder != nullptr)
        std::ofstream(fmt::format("{}/{}.{}", folder, name, file.name)) << file.bytes;
    }
    Context context;
    const Assessment made = test::Must(Assessment::Make(files, context));
    slowest = std::max(slowest, context.CpuSeconds());
    exposures = made.deductions.exposures().size();
    const auto& chosen = made.appraisal.prospects[made.ranking[0]];
    error = std::max(error, -chosen.error / chosen.utility);
    const auto again = inference::AppraiseBySampling(made.outbreak.model, 99, context).prospects;
    const double best =
        std::ranges::max(again, {}, &inference::Appraisal::Prospect::utility).utility;
    regret = std::max(regret, again[made.ranking[0]].utility / best - 1);
  }
  fmt::print(
      "{:10} {:6} exposures {:.3f} s, standard error {:.1f}%, regret by other samples {:.2f}%\n",
      name, exposures, slowest, 100 * error, 100 * regret);
}

void CompareWithExact() {
  Random random(1);
  int compared = 0;
  int same = 0;
  double regret = 0;
  double slowest = 0;
  for (int round = 0; round < 200; ++round) {
    const IncidentShape shape = {static_cast<IncidentShape::Rules>(round % 4), 1 + random.Below(3),
                                 3 + random.Below(6), 1 + random.Below(2)};
    Context context;
    const Assessment made = test::Must(Assessment::Make(RandomIncident(shape, random), context));
    slowest = std::max(slowest, context.CpuSeconds());
    if (made.appraisal.samples > 0) continue;
    const auto sampled = inference::AppraiseBySampling(made.outbreak.model, 0, context).prospects;
    const size_t choice =
        std::ranges::max_element(sampled, {}, &inference::Appraisal::Prospect::utility) -
        sampled.begin();
    const auto& exact = made.appraisal.prospects;
    const double lost = exact[choice].utility / exact[made.ranking[0]].utility - 1;
    ++compared;
    same += lost < 1e-9 ? 1 : 0;
    regret = std::max(regret, lost);
  }
  fmt::print(
      "3 to 8 hosts: {} of 200 exact, in up to {:.3f} s; sampling makes the same choice in {}, "
      "and at worst loses {:.1f}%\n",
      compared, slowest, same, 100 * regret);
}

}  // namespace
}  // namespace lyceum::intrusion

int main(int count, char** arguments) try {
  using lyceum::test::IncidentShape;
  using enum IncidentShape::Rules;
  const std::vector<std::pair<std::string, IncidentShape>> shapes = {
      {"flat", {kTiers, 1}},     {"tiers", {kTiers, 4}},
      {"ring", {kRing, 25}},     {"star", {kStar, 50}},
      {"pairs", {kPairs, 200}},  {"mesh10", {kMesh, 10}},
      {"mesh40", {kMesh, 40}},   {"outbreak", {kMesh, 20, 200, 80}},
      {"mesh200", {kMesh, 200}}, {"large", {kStar, 40, 2000}}};
  for (const auto& [name, shape] : shapes)
    lyceum::intrusion::Time(name, shape, count > 1 ? arguments[1] : nullptr);
  lyceum::intrusion::CompareWithExact();
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
