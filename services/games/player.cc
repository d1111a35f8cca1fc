#include "services/games/player.h"

#include <fmt/core.h>

#include <cmath>

#include "services/core/random.h"

namespace lyceum::games {

std::string DrawMove(const Position& position, Random& random) {
  const std::vector<LegalMove> moves = position.LegalMoves();
  std::vector<double> chances(moves.size());
  std::ranges::transform(moves, chances.begin(), &LegalMove::probability);
  const size_t index = position.IsAutomatic() ? random.Pick(chances) : random.Below(moves.size());
  return moves[index].text;
}

absl::StatusOr<Analysis> ChooseMove(const GameEntry& game, const Position& position,
                                    PlayerSettings settings, Context& context,
                                    const DepthListener<std::string>& on_depth) {
  if (settings.level < 0 || settings.level > std::ssize(game.levels)) {
    return BadInput("INVALID_LEVEL", game.levels.empty()
                                         ? fmt::format("{} has no levels", game.description.name)
                                         : fmt::format("{} has levels 1 to {}",
                                                       game.description.name, game.levels.size()));
  }
  SearchLimits& limits = settings.search.limits;
  if (settings.level == 0 && !position.IsAutomatic())
    return position.Search(settings.search, context, on_depth);

  // A client that sends one seed for a whole game should not get the same draw at every move.
  // Only what the player sees may decide it.
  uint64_t seed = limits.seed;
  const auto viewer = position.IsAutomatic() ? std::nullopt : std::optional(position.ToMove());
  for (const char byte : position.Text(viewer))
    seed = Scramble(seed + static_cast<unsigned char>(byte));
  Random random(seed + position.MovesPlayed());
  const auto drawn = [&] { return Analysis{.best = {{0, {DrawMove(position, random)}}}}; };
  if (position.IsAutomatic()) return drawn();
  const Level level = game.levels[static_cast<size_t>(settings.level - 1)];
  if (random.Fraction() < level.random_share) return drawn();
  limits.nodes = std::min(limits.nodes, level.nodes);
  limits.seed = random.Next();
  limits.shuffles_root = true;
  return position.Search(settings.search, context, on_depth);
}

absl::StatusOr<std::optional<ExactValue>> ExactSolver::Solve(const Position& position) {
  if (const std::optional<double> score = position.Score(solver_, options_, context_)) {
    return ExactValue{*score == 0 ? 0 : std::copysign(1.0, *score), *score};
  }
  LYCEUM_ASSIGN_OR_RETURN(const std::optional<double> value, SearchToTheEnd(position));
  if (!value) return std::nullopt;
  // Adding zero turns -0 into 0.
  const double for_mover = *value * position.SignOfMover() + 0.0;
  return ExactValue{for_mover, for_mover};
}

absl::StatusOr<std::optional<double>> ExactSolver::SearchToTheEnd(const Position& position) {
  if (position.Payoff()) return position.Payoff();
  if (context_.ShouldStop(100)) return std::nullopt;
  if (!position.IsAutomatic()) {
    LYCEUM_ASSIGN_OR_RETURN(const Analysis analysis, position.Search({}, context_, {}));
    return analysis.is_exact ? std::optional(analysis.best.front().value) : std::nullopt;
  }
  double mean = 0;
  for (const LegalMove& move : position.LegalMoves()) {
    const PositionPtr next = position.Clone();
    LYCEUM_RETURN_IF_ERROR(next->Play(move.text).status());
    LYCEUM_ASSIGN_OR_RETURN(const std::optional<double> value, SearchToTheEnd(*next));
    if (!value) return std::nullopt;
    mean += move.probability * *value;
  }
  return mean;
}

}  // namespace lyceum::games
