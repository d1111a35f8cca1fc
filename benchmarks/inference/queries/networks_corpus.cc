// Checks every query, d-separation question and format sample of the inference data folder, within
// a server's default memory limit. Usage: networks_corpus FOLDER
#include <fmt/core.h>

#include <cmath>
#include <map>

#include "benchmarks/inference/queries/corpus.h"
#include "services/inference/formats/writers.h"
#include "services/inference/networks/graph.h"
#include "services/inference/queries/algorithms.h"

namespace lyceum::inference {
namespace {

using test::Must;

class Checker {
 public:
  explicit Checker(path folder) : folder_(std::move(folder)) {}

  int Run() {
    for (const std::string& name : NetworkNames(folder_)) {
      const NamedNetwork& named =
          networks_.try_emplace(name, NetworkIn(TextOfNetwork(folder_, name))).first->second;
      for (const Json& query : QueriesOf(folder_, name)) CheckQuery(named, query);
      CheckRoundTrips(name, named.network());
    }
    fmt::print("{} queries, largest error {:.2g}\n", 5 * networks_.size(), largest_error_);
    for (const Json& question : QueriesOf(folder_, "d-separation")) CheckSeparation(question);
    const Json formats = Json::parse(test::Contents(folder_ / "formats/expected.json"));
    for (const auto& [file, expected] : formats.items()) CheckFormat(file, expected);
    fmt::print("{} checks, {} failed\n", checks_, failures_);
    return failures_ == 0 ? 0 : 1;
  }

 private:
  void Expect(const std::string& what, double found, double expected, double tolerance = 1e-9) {
    ++checks_;
    largest_error_ = std::max(largest_error_, std::abs(found - expected));
    if (std::abs(found - expected) <= tolerance) return;
    ++failures_;
    fmt::print("{}: found {}, expected {}\n", what, found, expected);
  }

  static Answer Ask(const NamedNetwork& named, Query query, Query::Kind kind) {
    query.kind = kind;
    Context context({.memory_bytes = uint64_t{2000} << 20});
    const ChosenAlgorithm algorithm = Must(ChosenAlgorithm::Choose("", {}));
    Answer answer = Must(algorithm.Ask(named.compiled(), query, 0, context));
    if (answer.outcome != Outcome::kSolved) throw std::runtime_error(answer.remark);
    return answer;
  }

  void CheckMarginals(const std::string& id, const NamedNetwork& named, const Query& query,
                      const Json& expected, double tolerance) {
    const Answer answer = Ask(named, query, Query::Kind::kMarginals);
    for (const auto& [name, states] : expected.items()) {
      const VariableId variable = Must(named.Find(name));
      const Factor& posterior =
          answer.posteriors.at(std::ranges::find(query.targets, variable) - query.targets.begin());
      for (size_t i = 0; i < posterior.values.size(); ++i) {
        Expect(fmt::format("{} {}", id, name), posterior.values[i],
               states.at(named.network().variables[variable].states[i]), tolerance);
      }
    }
  }

  void CheckLogs(const std::string& id, const NamedNetwork& named, const Query& query,
                 double of_evidence, double of_explanation) {
    Expect(id + " evidence", Ask(named, query, Query::Kind::kEvidence).log_probability,
           of_evidence);
    Expect(id + " explanation",
           named.network().LogWeight(Ask(named, query, Query::Kind::kExplanation).explanation),
           of_explanation);
  }

  void CheckQuery(const NamedNetwork& named, const Json& json) {
    const Query query = AllMarginals(named, json);
    CheckMarginals(json.at("id"), named, query, json.at("marginals"), 1e-9);
    CheckLogs(json.at("id"), named, query, json.at("log_p_evidence"), json.at("mpe_log_joint"));
  }

  void CheckRoundTrips(const std::string& name, const Network& network) {
    const std::string bif = WriteBif(network);
    const Network back = NetworkIn({name, WriteXmlBif(NetworkIn({name, bif}))});
    Expect(name + " round trip", WriteBif(back) == bif, 1);
  }

  void CheckSeparation(const Json& question) {
    const NamedNetwork& named = networks_.at(question.at("network"));
    const auto find = [&](const Json& names) {
      std::vector<VariableId> found;
      for (const Json& name : names) found.push_back(Must(named.Find(name.get<std::string>())));
      return found;
    };
    const std::vector<VariableId> open =
        OpenPath(named.network(), find(question.at("x")), find(question.at("y")),
                 find(question.at("given")));
    Expect(question.dump(), open.empty(), question.at("d_separated").get<bool>());
  }

  // Two files' expected values are pyAgrum's misreadings. It takes an XDSL table's first parent to
  // vary fastest, where GeNIe writes the last so; the same is done here to compare all else. And it
  // leaves Hugin's counts unnormalised; the roots of test1.net have (10 90) and (6 8).
  void CheckFormat(const std::string& file, Json expected) {
    Network read = NetworkIn(TextOf(folder_ / "formats" / file));
    for (Factor& table : read.tables) {
      if (!file.ends_with(".xdsl")) break;
      std::reverse(table.variables.begin(), table.variables.end() - 1);
      std::reverse(table.sizes.begin(), table.sizes.end() - 1);
    }
    if (file == "test1.net") {
      expected["prior_marginals"] = {{"C4", {{"State 1", 0.1}, {"State 2", 0.9}}},
                                     {"C1", {{"State 1", 6.0 / 14}, {"State 2", 8.0 / 14}}}};
    }
    const NamedNetwork named(std::move(read));
    const Network& network = named.network();
    Query query = AllMarginals(named, {{"evidence", Json::object()}});
    Expect(file, static_cast<double>(network.size()),
           expected.at(expected.contains("nodes") ? "nodes" : "variables"));
    if (expected.contains("arcs")) {
      double arcs = 0;
      for (const VariableId each : network.ids())
        arcs += static_cast<double>(network.Parents(each).size());
      Expect(file + " arcs", arcs, expected.at("arcs"));
      return CheckMarginals(file, named, query, expected.at("prior_marginals"), 1e-6);
    }
    if (const Json& evidence = expected.at("evidence_file"); !evidence.is_null()) {
      Context context;
      const SourceText text = TextOf(folder_ / "formats" / evidence.get<std::string>());
      Expect(text.name, named.ObserveFile(text, query.evidence, context).ok(), 1);
    }
    CheckLogs(file, named, query, expected.at("log_z"), expected.at("mpe_log_value"));
  }

  path folder_;
  std::map<std::string, NamedNetwork> networks_;
  size_t checks_ = 0;
  size_t failures_ = 0;
  double largest_error_ = 0;
};

}  // namespace
}  // namespace lyceum::inference

int main(int argc, char** argv) try {
  if (argc != 2) throw std::runtime_error("usage: networks_corpus FOLDER");
  return lyceum::inference::Checker(argv[1]).Run();
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
