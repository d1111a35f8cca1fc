#include "server/arena/standings.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "server/arena/ratings.h"

namespace lyceum::server {
namespace {

using Row = v1::Standings::Row;
using Side = v1::ArenaGame::Side;

void Count(const Side& side, bool is_bye, Row& row) {
  row.set_points(row.points() + side.points());
  if (is_bye) return;
  row.set_games(row.games() + 1);
  row.set_wins(row.wins() + (side.points() == 1 ? 1 : 0));
  row.set_losses(row.losses() + (side.points() == 0 ? 1 : 0));
  row.set_draws(row.games() - row.wins() - row.losses());
  row.set_forfeits(row.forfeits() + (side.forfeit() == v1::ArenaGame::FORFEIT_UNSPECIFIED ? 0 : 1));
}

// A melee counts as one game for each side, spread over its opponents.
void AddEncounters(const v1::ArenaGame& game, std::vector<Encounter>& encounters) {
  for (int i = 0; i < game.sides_size(); ++i) {
    for (int k = 0; k < i; ++k) {
      encounters.push_back({game.sides(i).index(), game.sides(k).index(),
                            ShareAgainst(game.sides(i), game.sides(k)),
                            1.0 / (game.sides_size() - 1)});
    }
  }
}

void Rank(const v1::Tournament& tournament, std::vector<Row>& rows, v1::Standings& standings) {
  const bool is_swiss = tournament.format() == v1::Tournament::FORMAT_SWISS;
  const auto merit = [&](int i) {
    if (tournament.entrants(i).gatekeeper()) return std::pair(-1.0, static_cast<double>(i));
    // A melee's shares, such as thirds, add up differently in another order.
    return std::pair(std::round(1e6 * rows[i].points()), is_swiss ? rows[i].buchholz() : 0);
  };
  std::vector<int> order(rows.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), merit);
  for (size_t place = 0; place < order.size(); ++place) {
    const bool ties = place > 0 && merit(order[place]) == merit(order[place - 1]);
    if (!tournament.entrants(order[place]).gatekeeper())
      rows[order[place]].set_rank(ties ? rows[order[place - 1]].rank() : place + 1);
    *standings.add_rows() = rows[order[place]];
  }
}

}  // namespace

double ShareAgainst(const Side& own, const Side& other) {
  const auto merit = [](const Side& side) {
    return side.forfeit() == v1::ArenaGame::FORFEIT_UNSPECIFIED ? std::pair(true, side.score())
                                                                : std::pair(false, 0.0);
  };
  if (merit(own) == merit(other)) return 0.5;
  return merit(own) > merit(other) ? 1 : 0;
}

v1::Standings StandingsOf(const v1::Tournament& tournament, std::span<const v1::ArenaGame> games) {
  v1::Standings standings;
  std::vector<Row> rows(tournament.entrants_size());
  std::vector<Encounter> encounters;
  for (const v1::ArenaGame& game : games) {
    standings.set_games(standings.games() + 1);
    if (!game.finished()) continue;
    standings.set_finished_games(standings.finished_games() + 1);
    for (const Side& side : game.sides()) Count(side, game.sides_size() == 1, rows[side.index()]);
    AddEncounters(game, encounters);
  }
  for (const auto& [first, second, share, weight] : encounters) {
    rows[first].set_buchholz(rows[first].buchholz() + weight * rows[second].points());
    rows[second].set_buchholz(rows[second].buchholz() + weight * rows[first].points());
  }
  const std::vector<Rating> ratings = FitRatings(rows.size(), encounters);
  for (size_t i = 0; i < rows.size(); ++i) {
    rows[i].set_entrant(tournament.entrants(static_cast<int>(i)).name());
    rows[i].set_rating(ratings[i].elo);
    rows[i].set_rating_margin(ratings[i].margin);
  }
  Rank(tournament, rows, standings);
  return standings;
}

}  // namespace lyceum::server
