#include <filesystem>

#include "clients/cli/applications/commands.h"
#include "clients/cli/learning_requests.h"
#include "clients/cli/learning_text.h"
#include "clients/cli/model_names.h"
#include "clients/cli/output_file.h"
#include "lyceum/v1/handwriting.pb.h"

namespace lyceum::cli {
namespace {

using enum Parameter::Count;

template <typename Request>
absl::Status ReadModelAndData(const Arguments& arguments, Session& session, Request& request) {
  if (arguments.Has("--model")) {
    LYCEUM_ASSIGN_OR_RETURN(*request.mutable_model(),
                            ModelSource(arguments.Get("--model"), session));
  }
  LYCEUM_ASSIGN_OR_RETURN(*request.mutable_data(), session.ReadSource(arguments.Get("DATA")));
  return absl::OkStatus();
}

void PrintPicture(std::string_view picture, const Session& session) {
  constexpr size_t kSide = 16;
  constexpr std::string_view kShades = " .+#";
  for (size_t first = 0; first < picture.size(); first += kSide) {
    std::string line;
    for (const char ink : picture.substr(first, kSide))
      line.append(2, kShades[static_cast<uint8_t>(ink) * kShades.size() / 256]);
    session.PrintLine(line);
  }
}

absl::StatusOr<ExitStatus> Read(const Arguments& arguments, Session& session) {
  v1::ReadHandwritingRequest request;
  LYCEUM_ASSIGN_OR_RETURN(const uint32_t guesses, ReadNumber<uint32_t>(arguments, "--guesses"));
  request.set_guesses(guesses);
  request.set_include_pictures(arguments.Has("--show"));
  LYCEUM_RETURN_IF_ERROR(ReadModelAndData(arguments, session, request));
  v1::ReadHandwritingResponse reply;
  LYCEUM_RETURN_IF_ERROR(session.Call(request, reply));
  for (const auto& character : reply.characters()) {
    PrintPicture(character.picture(), session);
    std::string line;
    for (const auto& guess : character.guesses())
      line +=
          fmt::format("{}{}\t{:.3f}", line.empty() ? "" : "\t", guess.label(), guess.probability());
    session.PrintLine(line.empty() ? "?" : line);
  }
  return session.Conclude(reply.outcome());
}

template <typename Request>
absl::StatusOr<ExitStatus> MakeModel(Request& request, const Arguments& arguments,
                                     Session& session) {
  LYCEUM_ASSIGN_OR_RETURN(*request.mutable_name(),
                          PrepareToKeepModel(ModelKind::kHandwriting, arguments, session));
  LYCEUM_ASSIGN_OR_RETURN(const double rate, ReadNumber<double>(arguments, "--rate"));
  request.set_rate(rate);
  v1::TrainResponse reply;
  LYCEUM_RETURN_IF_ERROR(session.Call(request, reply));
  if (!reply.has_model()) return session.Conclude(reply.outcome());
  LYCEUM_RETURN_IF_ERROR(KeepModel(reply.model(), reply.description(), arguments, session));
  if (arguments.Has("--test") && reply.has_report()) {
    session.PrintLine("");
    PrintReport(reply.report(), session);
  } else if (reply.has_report()) {
    session.PrintLine("quality   " + reply.description().quality());
  }
  return ConcludeWithModel(reply.outcome(), arguments, session);
}

absl::StatusOr<ExitStatus> Teach(const Arguments& given, Session& session) {
  const FileDescriptor lock = LockForUpdate(given.Get("--out"), session);
  Arguments arguments = given;
  // A server goes on from the name by itself.
  if (std::error_code ignored; !given.Has("--model") && !session.has_server() &&
                               std::filesystem::is_regular_file(given.Get("--out"), ignored) &&
                               !std::filesystem::is_empty(given.Get("--out"), ignored))
    arguments.Set("--model", {given.Get("--out")});
  v1::TeachHandwritingRequest request;
  request.set_label(Printable(arguments.Get("--as")));
  LYCEUM_RETURN_IF_ERROR(ReadModelAndData(arguments, session, request));
  return MakeModel(request, arguments, session);
}

absl::StatusOr<ExitStatus> Train(const Arguments& arguments, Session& session) {
  v1::TrainHandwritingRequest request;
  request.set_with_shapes(arguments.Has("--shapes"));
  request.set_preset(Printable(arguments.Get("--preset")));
  LYCEUM_ASSIGN_OR_RETURN(const uint32_t epochs, ReadNumber<uint32_t>(arguments, "--epochs"));
  request.set_epochs(epochs);
  LYCEUM_ASSIGN_OR_RETURN(const double distortion,
                          ReadNumber<double>(arguments, "--distortion", true));
  if (arguments.Has("--distortion")) request.set_distortion(distortion);
  for (const std::string& path : arguments.All("DATA")) {
    LYCEUM_ASSIGN_OR_RETURN(*request.add_data(), session.ReadSource(path));
  }
  if (arguments.Has("--test")) {
    LYCEUM_ASSIGN_OR_RETURN(*request.mutable_test_data(),
                            session.ReadSource(arguments.Get("--test")));
  }
  return MakeModel(request, arguments, session);
}

}  // namespace

std::vector<Command> HandwritingCommands() {
  const Parameter data = {"DATA", "FILE", "A PNG, strokes as JSON lines, or rows of pixels",
                          kRequired};
  const Parameter model = {"--model", "FILE", "Your own model; with a server, its name"};
  const Parameter rate = {"--rate", "TIMES", "The learning rate, as a multiple of the usual one"};
  return {
      {.name = "handwriting",
       .summary = "Read handwritten characters, and learn your hand",
       .example = "lyceum handwriting read examples/handwriting/lyceum.jsonl",
       .needs = Command::Needs::kNothing},
      {.name = "handwriting read",
       .summary = "Rank the guesses for each character, 0-9 or A-Z",
       .example = "lyceum handwriting read examples/handwriting/seven.png --show",
       .parameters = {data,
                      model,
                      {"--guesses", "N", "5 by default"},
                      {"--show", "", "Draw each character as the model sees it"}},
       .run = Read},
      {.name = "handwriting teach",
       .summary = "Correct a model, and keep the result as your own",
       .example = "lyceum handwriting teach examples/handwriting/my_hand.jsonl",
       .parameters = {data,
                      {"--as", "CHARACTER", "What DATA shows, if it has no labels"},
                      {model.name, model.value,
                       "What to start from; by default --out if it exists, or else 'handwriting'"},
                      rate,
                      OutParameter()},
       .run = Teach},
      {.name = "handwriting train",
       .summary = "Train a new model on distorted characters",
       .example = "lyceum handwriting train --preset classic --epochs 3",
       .parameters = {{"DATA", "FILE",
                       "Labelled characters, or Hershey fonts; by default the shapes", kRepeated},
                      {"--shapes", "", "Add Lyceum's own stroke shapes to DATA"},
                      {"--preset", "NAME",
                       "outline (the default), or classic: 256-25-36 sigmoid units"},
                      {"--epochs", "N", "By default as many as show it two million characters"},
                      rate,
                      {"--distortion", "AMOUNT", "From 0 to 2; by default 1, and for classic 0.3"},
                      {"--test", "FILE", "Report on these characters"},
                      OutParameter()},
       .run = Train}};
}

}  // namespace lyceum::cli
