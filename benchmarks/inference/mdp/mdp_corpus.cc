// Checks every solver against the optimal values in mdp/expected.json and mdp/grid4x3.json.
#include "benchmarks/inference/expectations.h"
#include "services/inference/mdp/formats.h"
#include "services/inference/mdp/solver.h"
#include "tests/support/process.h"

namespace lyceum::mdp {
namespace {

using benchmark::Expectations;
using benchmark::Json;

// The recorded values have nine decimals.
constexpr double kTolerance = 3e-9;

template <typename Check>
void ForEachSolver(const std::string& path, std::optional<double> discount, Check check) {
  Context context;
  const Model model = test::Must(
      ReadModel({path, test::RunProgram({"gzip", "-dcf", path}).out}, discount, context));
  for (const SolverEntry& solver : Solvers()) {
    if (solver.description.name == "backward" && !BackwardOrder(model)) continue;
    check(fmt::format("{} by {}", path, solver.description.name), model,
          test::Must(Solve(model, solver, {}, kTolerance / 3, context)));
  }
}

void CheckAll(const std::filesystem::path& data, Expectations& expect) {
  const Json files = benchmark::ReadJson(data / "mdp/expected.json");
  for (const auto& file : *files.object()) {
    ForEachSolver(data / "mdp" / file.name, std::nullopt,
                  [&](const std::string& what, const Model& /*model*/, const Solution& solution) {
                    expect.Near(what, solution.values, *file.item.Find("values"), kTolerance);
                  });
  }
  const Json grids = benchmark::ReadJson(data / "mdp/grid4x3.json");
  for (const Json& grid : *grids.array()) {
    const auto check = [&](const std::string& what, const Model& model, const Solution& solution) {
      for (const uint32_t state : model.States()) {
        const std::string& cell = model.state_names[state];
        expect.Near(what, {&solution.values.at(state), 1}, *grid.Find("utilities")->Find(cell),
                    kTolerance);
        if (const Json* const move = grid.Find("policy")->Find(cell))
          expect.Holds(what,
                       *move->text() == model.action_names[model.actions[solution.policy[state]]]);
      }
    };
    ForEachSolver(test::ExamplePath("mdp/4x3.grid"), *grid.Find("discount")->number(), check);
  }
}

}  // namespace
}  // namespace lyceum::mdp

int main(int argc, char** argv) {
  return lyceum::benchmark::Expectations::Run(argc, argv, lyceum::mdp::CheckAll);
}
