// What the checks of sequences and MDPs against recorded values share.
#pragma once

#include <fmt/core.h>

#include <cmath>
#include <filesystem>
#include <span>

#include "services/inference/reading/json.h"
#include "tests/support/scratch.h"

namespace lyceum::benchmark {

using reading::Json;

inline Json ReadJson(const std::filesystem::path& file) {
  Context context;
  return test::Must(reading::ParseJson({file, test::Contents(file)}, context));
}

// All the numbers in a value, in order.
inline std::vector<double> NumbersIn(const Json& json) {
  if (json.number() != nullptr) return {*json.number()};
  std::vector<double> numbers;
  for (const Json& item : *json.array())
    std::ranges::copy(NumbersIn(item), std::back_inserter(numbers));
  return numbers;
}

class Expectations {
 public:
  void Near(const std::string& what, std::span<const double> found, const Json& recorded,
            double tolerance) {
    const auto is_near = [&](double a, double b) { return std::abs(a - b) <= tolerance; };
    Holds(what, std::ranges::equal(found, NumbersIn(recorded), is_near));
  }

  void Holds(const std::string& what, bool holds) {
    ++(holds ? met_ : missed_);
    if (!holds) fmt::print("mismatch: {}\n", what);
  }

  // The `main` of a check that takes the data folder.
  static int Run(int argc, char** argv,
                 void (*check)(const std::filesystem::path&, Expectations&)) try {
    if (argc != 2) throw std::runtime_error("give the folder of inference data");
    Expectations all;
    check(argv[1], all);
    fmt::print("{} of {} comparisons agree\n", all.met_, all.met_ + all.missed_);
    return all.missed_ == 0 && all.met_ > 0 ? 0 : 1;
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
  }

 private:
  int met_ = 0;
  int missed_ = 0;
};

}  // namespace lyceum::benchmark
