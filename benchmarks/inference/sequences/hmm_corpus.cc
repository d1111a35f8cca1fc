// Checks against what hmmlearn found for the models of hmm/cases.json.
#include "benchmarks/inference/expectations.h"
#include "services/inference/sequences/baum_welch.h"
#include "services/inference/sequences/inference.h"

namespace lyceum::sequences {
namespace {

using benchmark::Expectations;
using benchmark::Json;
using benchmark::NumbersIn;

constexpr double kTolerance = 1e-9;

Model ModelOf(const Json& json) {
  Model model{.start = NumbersIn(*json.Find("start"))};
  model.states = Names::Numbered(model.start.size());
  const auto table = [&](std::string_view member) -> Matrix {
    const std::vector<double> cells = NumbersIn(*json.Find(member));
    return Eigen::Map<const Matrix>(cells.data(), model.size(), cells.size() / model.size());
  };
  model.transitions = table("transition");
  model.emissions = table("emission");
  model.symbols = Names::Numbered(model.emissions.cols());
  return model;
}

void CheckCase(const Json& json, Expectations& expect) {
  const auto near = [&](std::span<const double> found, const Json& within, const std::string& key) {
    expect.Near(fmt::format("{} {}", *json.Find("name")->text(), key), found, *within.Find(key),
                kTolerance);
  };
  Context context;
  const Model model = ModelOf(json);
  const std::vector<double> symbols = NumbersIn(*json.Find("observations"));
  const Observations seen = {{{0, symbols.size()}}, {symbols.begin(), symbols.end()}};
  for (const Posterior posterior : {Posterior::kFiltered, Posterior::kSmoothed}) {
    const Inference found = Infer(model, seen, posterior, context);
    near(found.log_likelihoods, json, "log_likelihood");
    const Json& rows = *json.Find(posterior == Posterior::kFiltered ? "filtered" : "smoothed");
    for (const auto& [step, row] : *rows.object())
      near(RowOf(found.probabilities, std::stoul(step)), rows, step);
  }
  const Inference decoded = Decode(model, seen, context);
  near(decoded.log_likelihoods, json, "viterbi_log_probability");
  near(std::vector<double>(decoded.path.begin(), decoded.path.end()), json, "viterbi_path");
  for (const Json& recorded : *json.Find("baum_welch")->array()) {
    const auto iterations = static_cast<size_t>(*recorded.Find("iterations")->number());
    const Training training = BaumWelch(model, seen, {iterations, 0}, context);
    const Model& fitted = training.model;
    near(fitted.start, recorded, "start");
    near(std::span(fitted.transitions.data(), fitted.transitions.size()), recorded, "transition");
    near(std::span(fitted.emissions.data(), fitted.emissions.size()), recorded, "emission");
    near(std::span(training.log_likelihoods).last(1), recorded, "log_likelihood");
  }
}

void CheckAll(const std::filesystem::path& data, Expectations& expect) {
  const Json cases = benchmark::ReadJson(data / "hmm/cases.json");
  for (const Json& each : *cases.array()) CheckCase(each, expect);
}

}  // namespace
}  // namespace lyceum::sequences

int main(int argc, char** argv) {
  return lyceum::benchmark::Expectations::Run(argc, argv, lyceum::sequences::CheckAll);
}
