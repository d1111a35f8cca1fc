#include <fmt/format.h>

#include "clients/cli/model_names.h"
#include "lyceum/v1/learning.pb.h"

namespace lyceum::cli {
namespace {

using enum Parameter::Count;
using Prediction = v1::ClassifyResponse::Prediction;

// The columns beside the label.
struct Extras {
  bool probabilities;
  bool explanation;
  bool check;

  bool any() const { return probabilities || explanation || check; }
};

std::string Heading(const v1::ClassifyResponse& reply, Extras extras) {
  std::string line = "label";
  if (extras.check) line += "\tfiled under\tmisfiled";
  if (extras.explanation) line += "\tprobability\tlevels\twords";
  if (extras.probabilities && !reply.classes().empty())
    line += fmt::format("\t{}", fmt::join(reply.classes(), "\t"));
  return line;
}

std::string Line(const Prediction& prediction, Extras extras) {
  std::string line = prediction.label().empty() ? "?" : prediction.label();
  if (extras.check)
    line += fmt::format("\t{}\t{}", prediction.filed_under(), prediction.misfiled() ? "yes" : "no");
  if (extras.explanation) {
    std::vector<std::string> levels;
    for (const auto& level : prediction.levels())
      levels.push_back(fmt::format("{} {:.3f}", level.path(), level.probability()));
    std::vector<std::string> words;
    for (const auto& word : prediction.deciding_words()) words.push_back(word.word());
    line += fmt::format("\t{:.3f}\t{}\t{}", prediction.probability(), fmt::join(levels, " > "),
                        fmt::join(words, " "));
  }
  if (extras.probabilities && !prediction.probabilities().empty())
    line += fmt::format("\t{}", fmt::join(prediction.probabilities(), "\t"));
  return line;
}

absl::Status AddRows(const Arguments& arguments, Session& session, v1::ClassifyRequest& request) {
  const std::array forms = {arguments.Has("DATA"), arguments.Has("--value"),
                            arguments.Has("--text")};
  if (std::ranges::count(forms, true) != 1)
    return BadInput("USAGE", "give one of a DATA file, --value NAME=VALUE and --text TEXT");
  for (const std::string& text : arguments.All("--text")) request.add_texts(Printable(text));
  if (arguments.Has("--value"))
    return ReadAssignments(arguments.All("--value"), "--value",
                           *request.add_rows()->mutable_cells());
  if (arguments.Has("DATA")) {
    LYCEUM_ASSIGN_OR_RETURN(*request.mutable_data(), session.ReadSource(arguments.Get("DATA")));
  }
  return absl::OkStatus();
}

absl::StatusOr<ExitStatus> Classify(const Arguments& arguments, Session& session) {
  constexpr uint32_t kWordsToShow = 5;
  const Extras extras{.probabilities = arguments.Has("--probabilities"),
                      .explanation = arguments.Has("--explain"),
                      .check = arguments.Has("--check")};
  v1::ClassifyRequest request;
  LYCEUM_ASSIGN_OR_RETURN(const double confidence,
                          ReadNumber<double>(arguments, "--min-confidence", true));
  request.set_min_confidence(confidence);
  request.set_labels_only(!extras.probabilities && !extras.explanation && !arguments.Has("--json"));
  request.set_deciding_words(extras.explanation ? kWordsToShow : 0);
  request.set_check_labels(extras.check);
  LYCEUM_ASSIGN_OR_RETURN(*request.mutable_model(), ModelSource(arguments.Get("MODEL"), session));
  LYCEUM_RETURN_IF_ERROR(AddRows(arguments, session, request));
  google::protobuf::Arena arena;  // There may be millions of predictions.
  auto& reply = *google::protobuf::Arena::CreateMessage<v1::ClassifyResponse>(&arena);
  LYCEUM_RETURN_IF_ERROR(session.Call(request, reply));
  for (const std::string& note : reply.notes()) session.Remark("note: " + note);
  if (extras.any() && reply.outcome() == v1::OUTCOME_SOLVED)
    session.PrintLine(Heading(reply, extras));
  for (const Prediction& prediction : reply.predictions())
    session.PrintLine(Line(prediction, extras));
  return session.Conclude(reply.outcome());
}

}  // namespace

Command ClassifyCommand() {
  return {
      .name = "classify",
      .summary = "Predict a label for each row",
      .example =
          "lyceum classify examples/learning/tennis.model --value outlook=sunny --value "
          "humidity=high",
      .parameters =
          {ModelParameter(),
           {"DATA", "FILE", "Rows like those that it learnt from; they need no labels"},
           {"--value", "NAME=VALUE", "In place of DATA, a cell of a single row", kRepeated},
           {"--text", "TEXT", "In place of DATA, a document", kRepeated},
           {"--probabilities", "", "Add a column for each class"},
           {"--explain", "", "Add the probability, that of each level, and the words that decided"},
           {"--check", "", "Add the label that the row has, and whether that seems wrong"},
           {"--min-confidence", "P",
            "Stop at the deepest level with this probability, or print ?"}},
      .run = Classify};
}

}  // namespace lyceum::cli
