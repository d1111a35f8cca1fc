#include "services/games/review.h"

namespace lyceum::games {

absl::StatusOr<std::vector<ReviewedChoice>> ReviewGame(const Position& start,
                                                       std::span<const std::string> moves,
                                                       const Contestant& reviewer,
                                                       Context& context) {
  std::vector<std::string> spelt;
  for (const PositionPtr position = start.Clone(); const std::string& move : moves) {
    LYCEUM_ASSIGN_OR_RETURN(spelt.emplace_back(), position->Play(move));
  }
  std::vector<ReviewedChoice> choices;
  const PositionPtr position = start.Clone();
  for (size_t ply = 1; ply <= spelt.size(); ++ply) {
    const std::string& move = spelt[ply - 1];
    // A record may have a move that is nobody's choice, such as one out of turn in Go.
    const std::vector<LegalMove> legal = position->LegalMoves();
    if (!position->IsAutomatic() && std::ranges::count(legal, move, &LegalMove::text) > 0) {
      SearchSettings settings = reviewer.SettingsForNow().search;
      settings.limits.moves_wanted = SIZE_MAX;
      LYCEUM_ASSIGN_OR_RETURN(const Analysis analysis, position->Search(settings, context, {}));
      if (context.stopped()) break;

      const auto played = std::ranges::find(analysis.best, move,
                                            [](const auto& each) { return each.moves.front(); });
      if (analysis.depth == 0 || played == analysis.best.end())
        return BadInput("INVALID_BUDGET", "the budget is too small to rate every move");
      const Player player = position->ToMove();
      choices.push_back({ply, player, position->SignOf(player), *played, analysis.best.front()});
    }
    LYCEUM_RETURN_IF_ERROR(position->Play(move).status());
    context.ReportProgress(
        [&] { return Progress{"reviewing", {{"move", static_cast<double>(ply)}}}; });
  }
  return choices;
}

}  // namespace lyceum::games
