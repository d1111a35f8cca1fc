#include "services/games/operations/board_contest.h"

#include <fmt/core.h>

#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "services/games/operations/conversion.h"
#include "services/games/registry.h"
#include "services/runtime/interactive_limits.h"

namespace lyceum::games {
namespace {

absl::StatusOr<std::string> BestMove(const GameEntry& game, const Position& position,
                                     const v1::Entrant& entrant, uint64_t seed, Context& context) {
  LYCEUM_ASSIGN_OR_RETURN(const Contestant player,
                          ToContestant(entrant.built_in(), entrant.model(), context));
  if (context.stopped()) return BadInput("INVALID_MODEL", "the model is too large for the arena");
  PlayerSettings settings = player.SettingsForNow();
  settings.search.limits.seed = seed;
  LYCEUM_ASSIGN_OR_RETURN(const Analysis analysis, ChooseMove(game, position, settings, context));
  return analysis.best.front().moves.front();
}

class BoardContest final : public Contest {
 public:
  BoardContest(const ContestSetup& setup, OpenGame open)
      : game_(*open.game),
        opening_plies_(setup.tournament.plain_start() ? 0 : game_.opening_plies),
        opening_seed_(setup.opening_seed),
        luck_seed_(setup.luck_seed) {
    for (const v1::Entrant* side : setup.sides)
      players_.push_back(std::make_shared<v1::Entrant>(*side));
    if (open.position->IsSolitaire())
      boards_.push_back({open.position->Clone(), setup.tournament.game()});
    boards_.push_back({std::move(open.position), setup.tournament.game()});
    has_secrets_ = Hides(*boards_.front().position);
  }

  std::vector<int> Awaited() const override {
    const Table& table = boards_[current()];
    if (table.is_over()) return {};
    if (table.position->IsAutomatic() || IsInOpening(table)) return {kChance};
    if (boards_.size() > 1) return {static_cast<int>(current())};
    return {table.position->SignOfMover() > 0 ? 0 : 1};
  }

  absl::StatusOr<std::string> Play(int /*side*/, std::string_view move) override {
    Table& table = boards_[current()];
    const bool is_luck = table.position->IsAutomatic();
    LYCEUM_ASSIGN_OR_RETURN(std::string spelt, PlayOne(move, *table.position));
    table.draws += is_luck ? 1 : 0;
    ++table.plies;
    table.course.add_moves(spelt);
    has_secrets_ = has_secrets_ || (is_luck && Hides(*table.position));
    return spelt;
  }

  std::string Draw() const override {
    const Table& table = boards_[current()];
    Random random(IsInOpening(table) ? opening_seed_ + table.plies : luck_seed_ + table.draws);
    return DrawMove(*table.position, random);
  }

  Thought Think(int side) const override {
    const Table& table = boards_[current()];
    return [&game = game_, position = std::shared_ptr(table.position->Clone()),
            player = players_[side], seed = Scramble(opening_seed_ + table.plies)](
               Context& context) { return BestMove(game, *position, *player, seed, context); };
  }

  v1::View Show(std::optional<int> side) const override {
    const Table& table = boards_[side && boards_.size() > 1 ? *side : current()];
    const std::optional<Player> viewer = ViewerFor(side, table);
    v1::View view;
    *view.mutable_board() = ToState(*table.position, viewer, WithRecord::kNo);
    if (!side) return view;
    *view.mutable_position() = table.course;
    if (viewer && has_secrets()) {
      view.mutable_position()->set_position(view.board().position());
      view.mutable_position()->clear_moves();
    }
    return view;
  }

  bool has_secrets() const override { return has_secrets_; }

  std::vector<double> Scores() const override {
    const double first = boards_.front().position->Payoff().value_or(0);
    return {first, boards_.size() > 1 ? boards_.back().position->Payoff().value_or(0) : 0 - first};
  }

  std::string Record() const override {
    std::string text;
    for (const Table& table : boards_)
      text.append(text.empty() ? "" : "\n").append(table.position->RecordText());
    return text;
  }

 private:
  struct Table {
    PositionPtr position;
    v1::GamePosition course;
    int plies = 0;
    int draws = 0;

    bool is_over() const { return position->Payoff() || plies >= kLongestGame; }
  };

  static bool Hides(const Position& position) {
    const std::string all = position.Text(std::nullopt);
    return position.Text(0) != all ||
           (position.PlayerNames().size() > 1 && position.Text(1) != all);
  }

  size_t current() const { return boards_.front().is_over() ? boards_.size() - 1 : 0; }
  bool IsInOpening(const Table& table) const {
    return table.plies < opening_plies_ && table.draws == 0 && !table.position->IsAutomatic();
  }

  // The side's player who is to move, or else its first.
  static std::optional<Player> ViewerFor(std::optional<int> side, const Table& table) {
    const Position& position = *table.position;
    if (!side || table.is_over() || position.IsSolitaire()) return std::nullopt;
    const auto is_own = [&](Player player) {
      return (position.SignOf(player) > 0) == (*side == 0);
    };
    if (position.ToMove() != games::kChance && is_own(position.ToMove())) return position.ToMove();
    Player player = 0;
    while (!is_own(player)) ++player;
    return player;
  }

  const GameEntry& game_;
  int opening_plies_;
  uint64_t opening_seed_;
  uint64_t luck_seed_;
  std::vector<std::shared_ptr<const v1::Entrant>> players_;
  std::vector<Table> boards_;
  bool has_secrets_ = false;  // Only chance brings any.
};

absl::StatusOr<std::unique_ptr<Contest>> OpenContest(const ContestSetup& setup) {
  LYCEUM_ASSIGN_OR_RETURN(OpenGame open, Open(setup.tournament.game()));
  if (open.position->Payoff()) return IllegalPosition("the game is over at the start");
  return std::make_unique<BoardContest>(setup, std::move(open));
}

// Settings are checked as a search starts, so one is started.
absl::Status CheckPlayer(const v1::Tournament& tournament, const v1::Entrant& entrant) {
  LYCEUM_ASSIGN_OR_RETURN(const OpenGame open, Open(tournament.game()));
  Position& position = *open.position;
  for (Random random(0); !position.Payoff() && position.IsAutomatic();)
    LYCEUM_RETURN_IF_ERROR(position.Play(DrawMove(position, random)).status());
  if (position.Payoff()) return absl::OkStatus();
  if (entrant.built_in().time_ms() > 1000 * kInteractiveSeconds)
    return BadInput("INVALID_BUDGET",
                    fmt::format("in the arena a move takes at most {} s", kInteractiveSeconds));
  Context context(InteractiveLimits());
  v1::Entrant hasty = entrant;
  hasty.mutable_built_in()->set_nodes(1);
  LYCEUM_RETURN_IF_ERROR(BestMove(*open.game, position, hasty, 0, context).status());
  hasty.mutable_built_in()->clear_level();  // A level may move at random, without a search.
  return BestMove(*open.game, position, hasty, 0, context).status();
}

// A record has "*" for its result, in a tag and after the moves, unless the rules ended the game.
std::string TaggedPdn(const v1::Tournament& tournament, const v1::ArenaGame& game) {
  const auto name = [&](int side) {
    return absl::StrReplaceAll(game.sides(side).entrant(), {{"\\", "\\\\"}, {"\"", "\\\""}});
  };
  const double lead = game.sides(0).points() - game.sides(1).points();
  const char* const decided = lead > 0 ? "1-0" : "0-1";
  return fmt::format(
      "[Event \"{}\"]\n[Round \"{}\"]\n[Game \"{}\"]\n[Black \"{}\"]\n[White \"{}\"]\n{}",
      tournament.name(), game.round(), game.number(), name(0), name(1),
      absl::StrReplaceAll(game.record(), {{"*", lead == 0 ? "1/2-1/2" : decided}}));
}

std::string SgfResult(const v1::ArenaGame& game) {
  for (const int loser : {0, 1}) {
    const v1::ArenaGame::Forfeit why = game.sides(loser).forfeit();
    const char winner = "WB"[loser];
    if (why == v1::ArenaGame::FORFEIT_RESIGNED) return {winner, '+', 'R'};
    if (why == v1::ArenaGame::FORFEIT_TIME) return {winner, '+', 'T'};
    if (why != v1::ArenaGame::FORFEIT_UNSPECIFIED) return {winner, '+', 'F'};
  }
  return "0";  // It was too long.
}

// A record has a result only if the rules ended the game.
std::string TaggedSgf(const v1::Tournament& tournament, const v1::ArenaGame& game) {
  const auto name = [&](int side) {
    return absl::StrReplaceAll(game.sides(side).entrant(), {{"\\", "\\\\"}, {"]", "\\]"}});
  };
  std::string tags = fmt::format("FF[4]CA[UTF-8]EV[{}]RO[{}]GN[{}]PB[{}]PW[{}]", tournament.name(),
                                 game.round(), game.number(), name(0), name(1));
  if (!absl::StrContains(game.record(), "RE[")) tags += fmt::format("RE[{}]", SgfResult(game));
  return absl::StrReplaceAll(game.record(), {{"FF[4]", tags}});
}

}  // namespace

std::vector<ContestKind> BoardContests() {
  std::vector<ContestKind> kinds;
  for (const GameEntry& game : Games()) {
    ContestKind& kind = kinds.emplace_back(ContestKind{.name = std::string(game.description.name),
                                                       .open = OpenContest,
                                                       .check_player = CheckPlayer});
    if (kind.name == "checkers") kind.tagged_record = TaggedPdn;
    if (kind.name == "go") kind.tagged_record = TaggedSgf;
    for (uint32_t level = 1; level <= game.levels.size(); ++level) {
      v1::Entrant& gatekeeper = kind.gatekeepers.emplace_back();
      gatekeeper.set_name(fmt::format("level {}", level));
      gatekeeper.mutable_built_in()->set_level(level);
    }
  }
  return kinds;
}

}  // namespace lyceum::games
