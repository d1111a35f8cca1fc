// The Go Text Protocol, version 2, on standard input and output.
#include <fmt/format.h>

#include <cmath>
#include <iostream>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "clients/cli/gtp_game.h"
#include "services/core/jagged_array.h"
#include "services/runtime/source.h"

namespace lyceum::cli {
namespace {

using Words = std::span<const std::string>;
using Answer = absl::StatusOr<std::string>;

absl::Status Failure(const std::string& text) { return BadInput("USAGE", text); }

// The protocol fixes the text of these failures. A lost connection is not one of them.
Answer Done(const absl::Status& status, const std::string& failure) {
  if (status.ok()) return "";
  return absl::IsInvalidArgument(status) ? Failure(failure) : status;
}

absl::StatusOr<GoColor> ColorOf(const std::string& word) {
  const std::string name = absl::AsciiStrToLower(word);
  if (name == "b" || name == "black") return GoColor::kBlack;
  if (name == "w" || name == "white") return GoColor::kWhite;
  return Failure("syntax error");
}

template <typename Number>
absl::StatusOr<Number> NumberOf(const std::string& word, double least = 0) {
  double number = 0;
  if (absl::SimpleAtod(word, &number) && number >= least && number < 0x1p31 &&
      static_cast<Number>(number) == number) {
    return static_cast<Number>(number);
  }
  return Failure("syntax error");
}

absl::StatusOr<GtpGame::Allowance> AllowanceOf(Words words) {
  LYCEUM_ASSIGN_OR_RETURN(const double seconds, NumberOf<double>(words[0]));
  LYCEUM_ASSIGN_OR_RETURN(const int stones, NumberOf<int>(words[1]));
  return GtpGame::Allowance{seconds, stones};
}

class Interpreter {
 public:
  Interpreter(GtpGame& game, Session& session) : game_(game), session_(session) {}

  Answer Run(const std::string& name, Words arguments) {
    const auto found = Commands().find(name);
    if (found == Commands().end()) return Failure("unknown command");
    if (arguments.size() < found->second.least_arguments) return Failure("syntax error");
    return found->second.run(*this, arguments);
  }

 private:
  struct Entry {
    size_t least_arguments;
    std::function<Answer(Interpreter&, Words)> run;
  };

  static Entry Says(const char* text) {
    return {0, [text](Interpreter&, Words) { return text; }};
  }

  static const std::map<std::string, Entry>& Commands() {
    static const std::map<std::string, Entry> commands = {
        {"protocol_version", Says("2")},
        {"name", Says("Lyceum")},
        {"version", Says(LYCEUM_VERSION)},
        {"quit", Says("")},
        {"known_command",
         {1, [](Interpreter&,
                Words words) { return Commands().contains(words[0]) ? "true" : "false"; }}},
        {"list_commands", {0, [](Interpreter&, Words) { return ListCommands(); }}},
        {"boardsize", {1, &Interpreter::BoardSize}},
        {"clear_board", {0, &Interpreter::ClearBoard}},
        {"komi", {1, &Interpreter::Komi}},
        {"fixed_handicap", {1, &Interpreter::FixedHandicap}},
        {"place_free_handicap", {1, &Interpreter::FixedHandicap}},
        {"set_free_handicap", {2, &Interpreter::FreeHandicap}},
        {"play", {2, &Interpreter::Play}},
        {"genmove", {1, &Interpreter::GenerateMove}},
        {"reg_genmove", {1, &Interpreter::SuggestMove}},
        {"undo",
         {0, [](Interpreter& self, Words) { return Done(self.game_.Undo(), "cannot undo"); }}},
        {"time_settings", {3, &Interpreter::TimeSettings}},
        {"time_left", {3, &Interpreter::TimeLeft}},
        {"final_score", {0, &Interpreter::FinalScore}},
        {"final_status_list", {1, &Interpreter::FinalStatus}},
        {"loadsgf", {1, &Interpreter::LoadSgf}},
        {"printsgf", {0, [](Interpreter& self, Words) { return self.game_.state().record(); }}},
        {"showboard",
         {0, [](Interpreter& self, Words) { return "\n" + self.game_.state().drawing(); }}},
    };
    return commands;
  }

  static std::string ListCommands() {
    std::string names;
    for (const auto& [name, entry] : Commands()) names += name + "\n";
    return names;
  }

  int size() const { return game_.state().rows_size(); }
  bool IsEmpty() const { return std::ssize(game_.PointsWith("")) == size() * size(); }

  Answer BoardSize(Words words) {
    LYCEUM_ASSIGN_OR_RETURN(const int lines, NumberOf<int>(words[0]));
    return Done(game_.Clear(lines), "unacceptable size");
  }

  Answer ClearBoard(Words /*words*/) { return Done(game_.Clear(size()), "cannot clear"); }

  Answer Komi(Words words) {
    LYCEUM_ASSIGN_OR_RETURN(const double komi, NumberOf<double>(words[0], -0x1p31));
    return Done(game_.SetKomi(std::clamp(komi, -361.0, 361.0)), "syntax error");
  }

  Answer FixedHandicap(Words words) {
    LYCEUM_ASSIGN_OR_RETURN(const int count, NumberOf<int>(words[0]));
    if (!IsEmpty()) return Failure("board not empty");
    if (count < 2) return Failure("invalid number of stones");
    LYCEUM_RETURN_IF_ERROR(
        Done(game_.Clear(size(), fmt::format("HA[{}]", count)), "invalid number of stones")
            .status());
    return absl::StrJoin(game_.PointsWith("black"), " ");
  }

  Answer FreeHandicap(Words words) {
    if (!IsEmpty()) return Failure("board not empty");
    return Done(game_.PlaceHandicap(words), "bad vertex list");
  }

  Answer Play(Words words) {
    LYCEUM_ASSIGN_OR_RETURN(const GoColor color, ColorOf(words[0]));
    return Done(game_.Play(color, words[1]), "illegal move");
  }

  Answer SuggestMove(Words words) {
    LYCEUM_ASSIGN_OR_RETURN(const GoColor color, ColorOf(words[0]));
    return game_.Choose(color);
  }

  Answer GenerateMove(Words words) {
    LYCEUM_ASSIGN_OR_RETURN(std::string move, SuggestMove(words));
    if (move != "resign") LYCEUM_RETURN_IF_ERROR(game_.Play(*ColorOf(words[0]), move));
    return move;
  }

  Answer TimeSettings(Words words) {
    LYCEUM_ASSIGN_OR_RETURN(const double main, NumberOf<double>(words[0]));
    LYCEUM_ASSIGN_OR_RETURN(const GtpGame::Allowance overtime, AllowanceOf(words.subspan(1)));
    game_.SetTime({main}, overtime);
    return "";
  }

  Answer TimeLeft(Words words) {
    LYCEUM_ASSIGN_OR_RETURN(const GoColor color, ColorOf(words[0]));
    LYCEUM_ASSIGN_OR_RETURN(const GtpGame::Allowance left, AllowanceOf(words.subspan(1)));
    game_.SetTimeLeft(color, left);
    return "";
  }

  Answer FinalScore(Words /*words*/) {
    LYCEUM_ASSIGN_OR_RETURN(const v1::FindDeadStonesResponse count, game_.Count());
    return count.result();
  }

  // Stones in seki are among the living.
  Answer FinalStatus(Words words) {
    if (words[0] == "seki") return "";
    if (words[0] != "alive" && words[0] != "dead") return Failure("syntax error");
    LYCEUM_ASSIGN_OR_RETURN(const v1::FindDeadStonesResponse count, game_.Count());
    std::vector<std::string> stones = game_.PointsWith("black");
    std::ranges::move(game_.PointsWith("white"), std::back_inserter(stones));
    std::erase_if(stones, [&](const std::string& stone) {
      return Contains(count.dead(), stone) != (words[0] == "dead");
    });
    return absl::StrJoin(stones, " ");
  }

  Answer LoadSgf(Words words) {
    LYCEUM_ASSIGN_OR_RETURN(const int stop, words.size() > 1 ? NumberOf<int>(words[1]) : INT_MAX);
    const absl::StatusOr<v1::Source> source =
        words[0] == "-" ? Failure("") : session_.ReadSource(words[0]);
    Context unlimited;
    const auto text = source.ok() ? LoadSource(*source, "file", unlimited) : source.status();
    if (!text.ok()) return Failure("cannot load file");
    const std::string sgf = Printable(text->bytes);
    const absl::Status status = game_.Start(sgf.empty() ? "?" : sgf, static_cast<size_t>(stop));
    if (!status.ok()) session_.Remark(MessageOf(status));
    return Done(status, "cannot load file");
  }

  GtpGame& game_;
  Session& session_;
};

std::vector<std::string> WordsOf(std::string line) {
  std::erase_if(line, [](char byte) { return byte != '\t' && absl::ascii_iscntrl(byte); });
  return absl::StrSplit(Printable(line.substr(0, line.find('#'))), ' ', absl::SkipEmpty());
}

absl::StatusOr<ExitStatus> Serve(const Arguments& arguments, Session& session) {
  if (arguments.Has("--json")) return Failure("the protocol has no JSON form; leave out --json");
  v1::ChooseMoveRequest request;
  LYCEUM_ASSIGN_OR_RETURN(*request.mutable_position(), ReadPosition(arguments, session));
  request.mutable_position()->set_game("go");
  LYCEUM_ASSIGN_OR_RETURN(*request.mutable_player(), ReadPlayer(arguments));
  LYCEUM_RETURN_IF_ERROR(ReadModel(arguments, session, [&] { return request.mutable_model(); }));
  GtpGame game(std::move(request), !arguments.Has("--never-resign"), session);
  LYCEUM_RETURN_IF_ERROR(game.Start(""));
  Interpreter interpreter(game, session);
  for (std::string line; std::getline(std::cin, line);) {
    std::vector<std::string> words = WordsOf(line);
    if (words.empty()) continue;
    const bool has_id = std::ranges::all_of(words[0], absl::ascii_isdigit);
    if (!has_id) words.emplace(words.begin());
    if (words.size() == 1) words.emplace_back();
    const Answer answer = interpreter.Run(words[1], Words(words).subspan(2));
    const std::string text = answer.ok() ? *answer : Printable(MessageOf(answer.status()));
    fmt::print("{}{} {}\n\n", answer.ok() ? '=' : '?', words[0],
               std::string(absl::StripTrailingAsciiWhitespace(text)));
    if (std::fflush(stdout) != 0 || words[1] == "quit") break;
  }
  return ExitStatus::kAnswered;
}

}  // namespace

Command GtpCommand() {
  return {.name = "gtp",
          .summary = "Play Go through the Go Text Protocol, for programs such as Sabaki and GoGui",
          .example = "lyceum gtp --move-time 1000",
          .parameters = PlayerParameters() +
                        Parameters{GameParameters().back(),
                                   {"--never-resign", "", "Play a lost game to its end"}},
          .run = Serve,
          .makes_one_call = false};
}

}  // namespace lyceum::cli
