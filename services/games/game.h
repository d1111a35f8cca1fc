// What a game must provide. Searches are templates over it, so a node costs no virtual call and no
// allocation. tictactoe/ is the smallest example, and CONTRIBUTING.md walks through it.
//
// A game object holds the rules and their parameters, and never changes. A State is a small value
// that is copied for each move. There may be any number of players, on two sides; values are
// always those of player 0's side, and the other side wants them low.
#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "services/core/context.h"
#include "services/core/errors.h"
#include "services/core/options.h"
#include "services/core/source_text.h"

namespace lyceum::games {

using Player = int;
inline constexpr Player kChance = -1;

struct Cell {
  std::string name;   // As moves call it, if they do.
  std::string piece;  // Empty if there is none.
  int count = 0;
};

struct Board {
  std::vector<std::vector<Cell>> rows;  // From the top.
  std::string text;                     // For a terminal; each line ends in a newline.
};

struct ValueBounds {
  double lowest = -1;
  double highest = 1;
};

// A strength: a search of so many nodes, or else, so often, a random move.
struct Level {
  uint64_t nodes;
  double random_share;
};

struct Setup {
  std::string_view position;  // Trimmed. Empty for the start.
  const OptionValues& options;
  // Whether answers may depend on tables that are built in the background.
  bool may_use_tables = false;
};

template <typename Rules, typename State>
struct Opened {
  Rules game;
  State state;
};

// One game as a file tells it.
struct Record {
  std::string position;  // Empty for the start.
  std::vector<std::string> moves;
};

// Known perfect play, for the player to move.
struct Verdict {
  int result;  // 1, 0 or -1.
  int plies;   // Until the game is won or lost. Following it must make progress.
};

struct SolveOptions {
  bool use_book = true;
};

inline absl::Status IllegalPosition(const std::string& why) {
  return BadInput("ILLEGAL_POSITION", why);
}
// `why` names the rule; the move's own text and number are added for it.
inline absl::Status IllegalMove(const std::string& why) { return BadInput("ILLEGAL_MOVE", why); }

// A game a line, with blanks or commas between its moves, which may be numbered. A line
// "position TEXT" says where the next game starts, and '#' begins a comment.
std::vector<Record> ReadPlainRecord(const SourceText& source);
std::string WritePlainRecord(const Record& record);

// Derive from this, and hide whatever is different.
struct GameDefaults {
  // Two players who strictly alternate, no chance, and payoffs of 1, 0 or -1. Such a game gets the
  // tuned alpha-beta search, and must also provide `static size_t MoveKey(Move)`, below kMoveKeys.
  static constexpr bool kIsDuel = false;
  static constexpr size_t kMoveKeys = 1024;
  // Whether that search may look less deeply at moves that come late in its order.
  static constexpr bool kReducesLateMoves = false;
  // The game is drawn when a position occurs this often; zero if it never is. Such a game must also
  // provide `int ReversiblePlies(State)`: how many moves back the same position could have been.
  static constexpr int kRepetitionsForDraw = 0;
  // Whether a search's reply lists the value of every node.
  static constexpr bool kShowsEveryNode = false;
  // A match starts each pair of games with this many random moves.
  static constexpr int kOpeningPlies = 0;

  // A review calls a move a mistake if it loses at least this much value.
  static constexpr double kMistake = 0.1;

  // From the weakest up.
  static std::span<const Level> Levels() { return {}; }
  static std::string_view DefaultAlgorithm() { return "alphabeta"; }

  static bool Maximizes(Player player) { return player == 0; }
  // Whether the game itself plays for this player, by `Probabilities`.
  static bool IsModelled(Player /*player*/) { return false; }
  // Of each legal move, for chance or as a model of a player.
  static void Probabilities(const auto& /*state*/, const auto& moves, std::span<double> out) {
    std::ranges::fill(out, 1.0 / static_cast<double>(moves.size()));
  }
  // Whether a player's move from here takes one from a search's depth. Chance never does.
  static bool UsesDepth(const auto& /*state*/) { return true; }
  // False where evaluating would mislead; the tuned search then goes on through all legal moves.
  static bool IsQuiet(const auto& /*state*/) { return true; }
  // Of all payoffs and evaluations from here on.
  static ValueBounds Bounds(const auto& /*state*/) { return {}; }
  static std::optional<Verdict> Probe(const auto& /*state*/) { return std::nullopt; }
  // The state without what the player cannot see.
  static auto View(const auto& state, Player /*player*/) { return state; }

  static absl::StatusOr<std::vector<Record>> ReadRecords(const SourceText& source) {
    return ReadPlainRecord(source);
  }
  // `payoff` is set if the game is over.
  static std::string WriteRecord(const Record& record, std::optional<double> /*payoff*/) {
    return WritePlainRecord(record);
  }

  // A game may also provide:
  //   size_t CountMoves(State), if that is faster than listing them;
  //   int kReversiblePliesForDraw, if the game is drawn when ReversiblePlies reaches it;
  //   double kCutMarginPerPly, in the evaluator's units, to let the tuned search cut by shallow
  //   searches; class Solver, with `Solver(SolveOptions, Context&)` and `std::optional<double>
  //   Score(game, state)`: the exact score for the player to move, in the game's usual units, whose
  //   sign is the result. Nothing leaves it to the general search. One solver serves all positions
  //   of a request.
};

template <typename G>
concept Game =
    std::derived_from<G, GameDefaults> &&
    requires(const G game, const typename G::State state, const typename G::Move move,
             typename G::Moves moves, const Setup setup, std::string_view text, Player player) {
      { G::Describe() } -> std::same_as<Description>;
      { G::Open(setup) } -> std::same_as<absl::StatusOr<Opened<G, typename G::State>>>;
      { game.PlayerNames() } -> std::same_as<std::vector<std::string>>;

      { game.IsOver(state) } -> std::same_as<bool>;
      { game.Payoff(state) } -> std::same_as<double>;  // Once it is over.
      { game.ToMove(state) } -> std::same_as<Player>;
      // Appends at least one if the game is not over, always in the same order, likely best first.
      game.LegalMoves(state, moves);
      { game.After(state, move) } -> std::same_as<typename G::State>;
      { game.Hash(state) } -> std::same_as<uint64_t>;  // All 64 bits well mixed.
      { move == move } -> std::same_as<bool>;

      // One line, from which `Open` with the same options makes the same position.
      { game.PositionText(state) } -> std::same_as<std::string>;
      { game.MoveText(state, move) } -> std::same_as<std::string>;
      // Only a legal move, in a game that is not over.
      { game.ParseMove(state, text) } -> std::same_as<absl::StatusOr<typename G::Move>>;
      { game.Draw(state) } -> std::same_as<Board>;
    };

// Guesses the value of a state that is not over, within the game's bounds; in a duel, strictly
// between -1 and 1, to four decimal places. Each search thread makes its own.
template <typename E, typename G>
concept EvaluatorOf =
    std::constructible_from<E, const G&> && requires(E evaluator, const typename G::State state) {
      { E::Describe() } -> std::same_as<Description>;
      { evaluator(state) } -> std::same_as<double>;
    };

}  // namespace lyceum::games
