// Checks the built-in model on writers that it has never seen.
#include <fmt/core.h>

#include "services/applications/handwriting/training.h"
#include "services/learning/models/model_file.h"
#include "services/learning/models/training.h"
#include "tests/support/process.h"

int main(int argc, char** argv) try {
  using lyceum::test::Must;
  namespace handwriting = lyceum::handwriting;
  constexpr double kTarget = 0.78;
  if (argc != 2) throw std::runtime_error("usage: handwriting_corpus LEARNING_DATA");
  const auto model =
      Must(lyceum::learning::LoadModel({"built-in", std::string(handwriting::BuiltInModel())}));
  bool is_met = true;
  for (const char* const name :
       {"unipen/test.csv.gz", "unipen/test.strokes.jsonl.gz", "alphadigits/test.csv"}) {
    const std::string text =
        lyceum::test::RunProgram({"gzip", "-dcf", fmt::format("{}/handwriting/{}", argv[1], name)})
            .out;
    lyceum::Context context;
    const auto characters =
        Must(ReadCharacters({name, text}, handwriting::Labels::kRequired, context));
    const auto report = Must(Evaluate(
        model, RowsOf(characters, handwriting::View::kOutline, context), "characters", context));
    fmt::print("{}: {}\n", name, report.Gist());
    is_met = is_met && report.Accuracy() >= kTarget;
  }
  return is_met ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
