// Usage: structure_corpus DATA_FOLDER
// On alarm-10000: the true graph has the scores that bnlearn gives it, and the search reaches them.
#include <fmt/core.h>

#include <cmath>

#include "benchmarks/inference/queries/corpus.h"
#include "services/inference/fitting/study.h"
#include "services/inference/structure/learn.h"

namespace lyceum::inference {
namespace {

constexpr double kTrueBic = -106476.9256;
constexpr double kTrueBdeu = -105703.5622;

bool Report(std::string_view what, double found, double expected, bool may_be_higher = false) {
  const bool is_right = std::abs(found - expected) < 1e-4 || (may_be_higher && found > expected);
  fmt::print("{:20} {:14.4f} {:14.4f}{}\n", what, found, expected, is_right ? "" : "  WRONG");
  return is_right;
}

bool Check(const path& folder) {
  Context context;
  const Study study =
      test::Must(StudyOfNetwork(TextOf(folder / "learning" / "alarm-10000.csv.gz"),
                                NetworkIn(TextOfNetwork(folder, "alarm")), {}, context));
  const Observations& rows = study.observations;
  const Scores truth(FitByCounting(study.network, rows, {}, context), rows, 1);
  bool is_right = Report("log-likelihood", truth.log_likelihood, -104132.8940);
  is_right &= Report("parameters", static_cast<double>(truth.parameters), 509);
  is_right &= Report("BIC", truth.bic, kTrueBic);
  is_right &= Report("BDeu", truth.bdeu.value_or(0), kTrueBdeu);
  is_right &= Report("K2", truth.k2.value_or(0), -105689.8318);
  const auto search = [&](Criterion::Kind kind) {
    return Scores(test::Must(LearnNetwork(study.network, rows, {{kind}}, {}, context)).fitted, rows,
                  1);
  };
  is_right &= Report("search under BIC", search(Criterion::Kind::kBic).bic, kTrueBic, true);
  is_right &= Report("search under BDeu", search(Criterion::Kind::kBdeu).bdeu.value_or(kLogZero),
                     kTrueBdeu, true);
  return is_right;
}

}  // namespace
}  // namespace lyceum::inference

int main(int argc, char** argv) try {
  if (argc != 2) throw std::runtime_error("usage: structure_corpus DATA_FOLDER");
  return lyceum::inference::Check(argv[1]) ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
