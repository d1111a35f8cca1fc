// Usage: decisions_corpus DATA_FOLDER
// Checks the order of the decisions and the maximum expected utility of each diagram in decision/.
#include <fmt/format.h>

#include <cmath>

#include "benchmarks/inference/queries/corpus.h"
#include "services/inference/decisions/advice.h"

namespace lyceum::inference {
namespace {

bool CheckDiagram(const path& file, const Json& expected) {
  Context context;
  const Diagram diagram = test::Must(ReadDiagram(TextOf(file), context));
  const Advice advice =
      test::Must(Advise(diagram, {Evidence(diagram.network.size(), kUnobserved)}, context));
  std::vector<std::string> order(advice.policies.size());
  std::ranges::transform(advice.policies, order.begin(), [&](const Policy& policy) {
    return diagram.network.variables[policy.decision()].name;
  });
  const double best = expected.at("meu_no_forgetting");
  const bool is_right = std::abs(advice.expected_utility - best) < 1e-9 &&
                        Json(order) == expected.at("decisions_in_order");
  fmt::print("{:22} {:10.10g} {:10.10g}  {}{}\n", file.filename().native(), advice.expected_utility,
             best, fmt::join(order, ", "), is_right ? "" : "  WRONG");
  return is_right;
}

bool CheckAll(const path& folder) {
  const Json expected = Json::parse(test::Contents(folder / "expected.json"));
  // The same diagram in the other format.
  bool is_right = CheckDiagram(folder / "Pinball.xdsl", expected.at("Pinball.xml"));
  for (const auto& [name, values] : expected.items())
    is_right &= CheckDiagram(folder / name, values);
  return is_right;
}

}  // namespace
}  // namespace lyceum::inference

int main(int argc, char** argv) try {
  if (argc != 2) throw std::runtime_error("usage: decisions_corpus DATA_FOLDER");
  return lyceum::inference::CheckAll(std::filesystem::path(argv[1]) / "decision") ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
