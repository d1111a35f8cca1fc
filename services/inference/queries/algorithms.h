// The algorithms that answer a query on a network, as the catalog lists them.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "services/core/options.h"
#include "services/inference/exact/compiled_network.h"
#include "services/inference/networks/query.h"

namespace lyceum::inference {

inline constexpr std::string_view kAlgorithmKind = "inference";

struct AlgorithmEntry {
  // What it has to work with.
  struct Task {
    const CompiledNetwork& compiled;
    const Query& query;
    const OptionValues& options;
    uint64_t seed;
  };

  Description description;
  Answer (*answer)(const Task& task, Context& context);
  bool is_exact = false;
  bool takes_evidence = true;
  bool takes_markov_networks = true;
  bool finds_evidence_probability = true;
};

// The first is the default.
const std::vector<AlgorithmEntry>& Algorithms();

struct ChosenAlgorithm {
  // An empty name stands for the default.
  static absl::StatusOr<ChosenAlgorithm> Choose(std::string_view name, const OptionTexts& options);

  // Refuses a query that the algorithm cannot answer, and checks an explanation.
  absl::StatusOr<Answer> Ask(const CompiledNetwork& compiled, const Query& query, uint64_t seed,
                             Context& context) const;

  const AlgorithmEntry* entry;
  OptionValues options;
};

}  // namespace lyceum::inference
