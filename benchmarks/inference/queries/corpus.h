// Reads the networks and queries of the inference data folder.
#pragma once

#include <filesystem>
#include <nlohmann/json.hpp>
#include <sstream>
#include <string>
#include <vector>

#include "services/inference/formats/reader.h"
#include "services/inference/networks/query.h"
#include "services/inference/queries/named_network.h"
#include "tests/support/process.h"

namespace lyceum::inference {

using Json = nlohmann::json;
using std::filesystem::path;

inline SourceText TextOf(const path& file) {
  return {file, file.extension() == ".gz" ? test::RunProgram({"gzip", "-dc", file}).out
                                          : test::Contents(file)};
}

inline Network NetworkIn(const SourceText& text) {
  Context context;
  return test::Must(ReadNetwork(text, context));
}

inline SourceText TextOfNetwork(const path& folder, const std::string& name) {
  return TextOf(folder / "networks" / (name + ".bif.gz"));
}

inline std::vector<Json> QueriesOf(const path& folder, const std::string& name) {
  std::istringstream lines(test::Contents(folder / "queries" / (name + ".jsonl")));
  std::vector<Json> queries;
  for (std::string line; std::getline(lines, line);) queries.push_back(Json::parse(line));
  return queries;
}

inline std::vector<std::string> NetworkNames(const path& folder) {
  std::istringstream lines(test::Contents(folder / "networks.tsv"));
  std::vector<std::string> names;
  for (std::string line; std::getline(lines, line);)
    names.push_back(line.substr(0, line.find('\t')));
  names.erase(names.begin());
  return names;
}

// The posterior of every variable that the JSON query does not observe.
inline Query AllMarginals(const NamedNetwork& named, const Json& query) {
  Query all{.evidence = Evidence(named.network().size(), kUnobserved)};
  for (const auto& [variable, state] : query.at("evidence").items()) {
    const absl::Status status = named.Observe(variable, state.get<std::string>(), all.evidence);
    if (!status.ok()) throw std::runtime_error(status.ToString());
  }
  for (const VariableId variable : named.network().ids()) {
    if (all.evidence[variable] == kUnobserved) all.targets.push_back(variable);
  }
  return all;
}

}  // namespace lyceum::inference
