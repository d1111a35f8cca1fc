// A game in progress, whatever the game, in terms of text. Everything that is not a search works
// through this; `position_of.h` implements it once for all games.
#pragma once

#include <any>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "services/games/search/search.h"

namespace lyceum::games {

struct LegalMove {
  std::string text;
  double probability = 0;  // Where the game itself moves.
};

// Empty names stand for the game's defaults.
struct SearchSettings {
  std::string algorithm;
  std::string evaluator;
  SearchLimits limits;
  std::shared_ptr<const CompiledModel> model;  // For the game's evaluator that takes one.
};

using Analysis = SearchResult<std::string>;

class Position {
 public:
  virtual ~Position() = default;
  virtual std::unique_ptr<Position> Clone() const = 0;

  virtual std::vector<std::string> PlayerNames() const = 0;
  // 1 for a player who wants values high, and -1 for the others.
  virtual double SignOf(Player player) const = 0;
  // Whether the game itself plays for everyone on the second side.
  virtual bool IsSolitaire() const = 0;
  // Set once the game is over; the next three are only for a game that is not.
  virtual std::optional<double> Payoff() const = 0;
  virtual Player ToMove() const = 0;
  // Whether chance, or a player whom the game models, is to move.
  virtual bool IsAutomatic() const = 0;
  virtual std::vector<LegalMove> LegalMoves() const = 0;
  // Turns the first side's value into that of the player to move; chance counts as the first side.
  double SignOfMover() const { return ToMove() == kChance ? 1 : SignOf(ToMove()); }

  // As a player sees it, or in full.
  virtual std::string Text(std::optional<Player> viewer) const = 0;
  virtual Board Draw(std::optional<Player> viewer) const = 0;
  virtual size_t MovesPlayed() const = 0;
  // The moves since it was opened, in the game's usual notation.
  virtual std::string RecordText() const = 0;

  // Returns the move as the game spells it.
  virtual absl::StatusOr<std::string> Play(std::string_view move) = 0;

  // A player must be to move.
  virtual absl::StatusOr<Analysis> Search(const SearchSettings& settings, Context& context,
                                          const DepthListener<std::string>& on_depth) const = 0;
  // From the game's own solver, which is kept in `solver` between calls. Nothing if it has none
  // for this position, or if the context has stopped.
  virtual std::optional<double> Score(std::any& solver, const SolveOptions& options,
                                      Context& context) const = 0;
  virtual uint64_t Perft(int depth, Context& context) const = 0;
};

using PositionPtr = std::unique_ptr<Position>;

struct TrainingEntry;

struct GameEntry {
  Description description;
  std::vector<Description> evaluators;  // The first is the default.
  std::span<const Level> levels;
  int opening_plies;
  double mistake;
  bool shows_every_node;
  absl::StatusOr<PositionPtr> (*open)(const Setup& setup);
  absl::StatusOr<std::vector<Record>> (*read_records)(const SourceText& source);
  const TrainingEntry* training = nullptr;  // Set if one of its evaluators is learnt.
};

}  // namespace lyceum::games
