// The composer and its critic.
#include <fmt/format.h>

#include <filesystem>

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "clients/cli/applications/commands.h"
#include "clients/cli/model_names.h"
#include "clients/cli/output_file.h"
#include "lyceum/v1/composer.pb.h"

namespace lyceum::cli {
namespace {

using enum Parameter::Count;

absl::Status ReadCritic(const Arguments& arguments, Session& session, auto& request) {
  if (!arguments.Has("--critic")) return absl::OkStatus();
  LYCEUM_ASSIGN_OR_RETURN(*request.mutable_critic(),
                          ModelSource(arguments.Get("--critic"), session));
  return absl::OkStatus();
}

absl::StatusOr<v1::ComposeRequest> ReadBrief(const Arguments& arguments, Session& session) {
  using Request = v1::ComposeRequest;
  Request request;
  request.set_key(Printable(arguments.Get("--key")));
  request.set_metre(Printable(arguments.Get("--metre")));
  request.set_form(Printable(arguments.Get("--form")));
  request.set_chords(Printable(arguments.Get("--chords")));
  request.set_cadence(Printable(arguments.Get("--cadence")));
  request.set_range(Printable(arguments.Get("--range")));
  for (const auto& [flag, set] :
       {std::pair("--phrase-bars", &Request::set_phrase_bars),
        std::pair("--max-leap", &Request::set_max_leap), std::pair("--tempo", &Request::set_tempo),
        std::pair("--count", &Request::set_count),
        std::pair("--candidates", &Request::set_candidates)}) {
    LYCEUM_ASSIGN_OR_RETURN(const uint32_t number, ReadNumber<uint32_t>(arguments, flag));
    (request.*set)(number);
  }
  LYCEUM_RETURN_IF_ERROR(ReadCritic(arguments, session, request));
  return request;
}

absl::StatusOr<ExitStatus> Compose(const Arguments& arguments, Session& session) {
  for (const char* flag : {"--out", "--midi"}) {
    if (arguments.Has(flag))
      LYCEUM_RETURN_IF_ERROR(CheckOutputPath(arguments.Get(flag), {arguments.Get("--critic")}));
  }
  if (arguments.Has("--midi") && arguments.Get("--midi") == arguments.Get("--out"))
    return BadInput("USAGE", "--out and --midi need a file each");
  LYCEUM_ASSIGN_OR_RETURN(v1::ComposeRequest request, ReadBrief(arguments, session));
  v1::ComposeResponse reply;
  LYCEUM_RETURN_IF_ERROR(session.Call(request, reply));
  if (!reply.remark().empty()) session.Remark(reply.remark());
  if (reply.tunes().empty()) return session.Conclude(reply.outcome());
  std::string abc;
  for (const v1::ComposeResponse::Composition& tune : reply.tunes())
    abc.append(abc.empty() ? "" : "\n").append(tune.abc());
  session.Remark(fmt::format(
      "seed {}; the best of {} scores {:.3f}{}", reply.seed(),
      Counted(reply.candidates(), "candidate"), reply.tunes(0).review().score(),
      reply.outcome() == v1::OUTCOME_SOLVED ? "" : "; stopped: " + InWords(reply.outcome())));
  if (arguments.Has("--midi"))
    LYCEUM_RETURN_IF_ERROR(WriteOutputFile(arguments.Get("--midi"), reply.tunes(0).midi()));
  return Deliver(v1::OUTCOME_SOLVED, abc, arguments, session);
}

// Makes the lesson go on from the critic of this path or name, if there is one yet.
absl::Status StartFrom(const std::string& critic, v1::TeachCriticRequest& request,
                       Session& session) {
  if (session.has_server()) {
    LYCEUM_ASSIGN_OR_RETURN(*request.mutable_name(), NewName(critic));
    return absl::OkStatus();
  }
  LYCEUM_RETURN_IF_ERROR(CheckOutputPath(critic, {}));
  if (std::error_code ignored; !std::filesystem::exists(critic, ignored)) return absl::OkStatus();
  LYCEUM_ASSIGN_OR_RETURN(*request.mutable_critic(), ModelSource(critic, session));
  return absl::OkStatus();
}

absl::StatusOr<ExitStatus> Teach(const Arguments& arguments, Session& session) {
  v1::TeachCriticRequest request;
  const std::string given = Printable(arguments.Get("STARS"));
  for (const absl::string_view word :
       absl::StrSplit(given, absl::ByAnyChar(", "), absl::SkipEmpty())) {
    uint32_t stars = 0;
    if (!absl::SimpleAtoi(word, &stars))
      return BadInput("USAGE", fmt::format("STARS are from 1 to 5, as in 5,1,4; not '{}'", given));
    request.add_stars(stars);
  }
  v1::Source& tunes =
      arguments.Has("GOOD_TUNES") ? *request.mutable_good_tunes() : *request.mutable_rated();
  LYCEUM_ASSIGN_OR_RETURN(
      tunes, session.ReadSource(arguments.Get(request.has_rated() ? "TUNES" : "GOOD_TUNES")));
  const FileDescriptor lock = LockForUpdate(arguments.Get("CRITIC"), session);
  LYCEUM_RETURN_IF_ERROR(StartFrom(arguments.Get("CRITIC"), request, session));
  v1::TeachCriticResponse reply;
  LYCEUM_RETURN_IF_ERROR(session.Call(request, reply));
  if (!reply.has_critic()) return session.Conclude(reply.outcome());
  if (!session.has_server())
    LYCEUM_RETURN_IF_ERROR(WriteOutputFile(arguments.Get("CRITIC"), reply.critic().data()));
  session.PrintLine(request.has_rated()
                        ? fmt::format("the critic has {}", Counted(reply.ratings(), "rating"))
                        : fmt::format("learnt from {}", Counted(reply.good_tunes(), "tune")));
  if (reply.critic().has_stored())
    session.PrintLine("stored as " + NameAndVersion(reply.critic().stored()));
  return ExitStatus::kAnswered;
}

absl::StatusOr<ExitStatus> Judge(const Arguments& arguments, Session& session) {
  v1::JudgeTunesRequest request;
  LYCEUM_ASSIGN_OR_RETURN(*request.mutable_tunes(), session.ReadSource(arguments.Get("TUNES")));
  LYCEUM_RETURN_IF_ERROR(ReadCritic(arguments, session, request));
  v1::JudgeTunesResponse reply;
  LYCEUM_RETURN_IF_ERROR(session.Call(request, reply));
  for (const v1::TuneReview& review : reply.reviews()) {
    session.PrintLine(fmt::format("{:.3f}  {}", review.score(), review.title()));
    if (!arguments.Has("--features")) continue;
    for (const v1::TuneReview::Feature& feature : review.features())
      session.PrintLine(fmt::format("       {:18}{:.3f}", feature.name(), feature.value()));
  }
  return session.Conclude(reply.outcome());
}

}  // namespace

std::vector<Command> ComposerCommands() {
  const Parameter chosen = {"--critic", "FILE",
                            "In place of the built-in one; with a server, NAME"};
  const Parameter taught = {"CRITIC", "FILE", "It is made or added to; with a server, its name",
                            kRequired};
  const Parameter tunes = {"TUNES", "FILE", "In ABC", kRequired};
  return {
      {.name = "compose",
       .summary = "Compose a harmonised melody, as ABC and MIDI",
       .example = "lyceum compose --key Em --metre 6/8 --seed 7",
       .parameters = {{"--key", "KEY", "Such as G, F#m or Bb; C by default"},
                      {"--metre", "METRE", "Such as 3/4 or 6/8; 4/4 by default"},
                      {"--form", "LETTERS", "A letter for each phrase; AABA by default"},
                      {"--phrase-bars", "N", "Bars in a phrase; 4 by default"},
                      {"--chords", "CHORDS", "One to a bar, such as 'I vi ii V7' or 'C Am Dm G7'"},
                      {"--cadence", "KIND", "Without --chords: perfect, the default, or plagal"},
                      {"--range", "NOTES", "C4-G5 by default"},
                      {"--max-leap", "N", "In semitones; 7 by default"},
                      {"--tempo", "N", "Beats a minute; 108 by default"},
                      {"--count", "N", "Print the best N tunes"},
                      {"--candidates", "N", "How many the critic chooses among; 32 by default"},
                      chosen,
                      {"--out", "FILE", "Write the ABC there"},
                      {"--midi", "FILE", "Write the best tune there as MIDI"}},
       .run = Compose},
      {.name = "critic",
       .summary = "Teach and ask the composer's critic",
       .example = "lyceum critic judge examples/composer/tunes.abc",
       .needs = Command::Needs::kNothing},
      {.name = "critic rate",
       .summary = "Teach a critic your taste",
       .example = "lyceum critic rate my.critic examples/composer/tunes.abc 5,1,4",
       .parameters = {taught, tunes, {"STARS", "N,N", "From 1 to 5, one for each tune", kRequired}},
       .run = Teach,
       .makes_one_call = false},
      {.name = "critic train",
       .summary = "Teach a critic to tell good tunes from rule-breaking variants",
       .example = "lyceum critic train my.critic examples/composer/tunes.abc",
       .parameters = {taught, {"GOOD_TUNES", "FILE", "In ABC, best with chords", kRequired}},
       .run = Teach,
       .makes_one_call = false},
      {.name = "critic judge",
       .summary = "Score tunes, from 0 to 1",
       .example = "lyceum critic judge examples/composer/tunes.abc --features",
       .parameters = {tunes, chosen, {"--features", "", "Show what the critic hears"}},
       .run = Judge}};
}

}  // namespace lyceum::cli
