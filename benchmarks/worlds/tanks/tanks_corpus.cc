// Usage: tanks_corpus GAMES_DATA
// Plays Robocode's recorded duel from its first turn, with the orders that the recording implies,
// and compares every tank and bullet after every turn. No state is ever copied from the recording.
#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <map>
#include <numbers>
#include <numeric>
#include <optional>
#include <sstream>

#include "services/worlds/tanks/field.h"

namespace lyceum::tanks {
namespace {

constexpr double kTolerance = 1e-6;
constexpr double kDegreesInRadian = 180 / std::numbers::pi;
// Walls is a basic robot: walls do not hurt it, and Robocode may aim a shot at what it has scanned.
constexpr size_t kBasicSide = 0;

struct Turn {
  std::vector<Tank> tanks;
  std::vector<std::string> states;
  std::vector<Vector> flying;
  std::map<size_t, double> shots;  // The power, by side.
};

std::vector<std::istringstream> RowsOf(const std::string& path) {
  std::ifstream file(path);
  if (!file) throw std::invalid_argument("cannot read " + path);
  std::vector<std::istringstream> rows;
  std::string line;
  for (std::getline(file, line); std::getline(file, line);) rows.emplace_back(line);
  return rows;
}

std::vector<Turn> ReadDuel(const std::string& folder) {
  std::vector<Turn> turns;
  size_t turn = 0;
  std::string name;
  std::string state;
  for (std::istringstream& row : RowsOf(folder + "/duel_robots.tsv")) {
    Tank tank;
    row >> turn >> name >> state >> tank.energy >> tank.place.x >> tank.place.y >> tank.heading >>
        tank.gun_heading >> tank.radar_heading >> tank.gun_heat >> tank.speed;
    for (double* angle : {&tank.heading, &tank.gun_heading, &tank.radar_heading})
      *angle *= kDegreesInRadian;
    turns.resize(turn + 1);
    turns[turn].tanks.push_back(tank);
    turns[turn].states.push_back(state);
  }
  std::map<std::string, double> powers;
  for (std::istringstream& row : RowsOf(folder + "/duel_bullets.tsv")) {
    double power = 0;
    Vector place;
    row >> turn >> name >> state >> power >> place.x >> place.y;
    if (state == "MOVING") turns.at(turn).flying.push_back(place);
    if (state != "EXPLODED" && powers.emplace(name, power).second)
      turns.at(turn).shots[std::stoul(name)] = power;
  }
  return turns;
}

bool Agree(const Tank& a, const Tank& b) {
  return std::ranges::all_of(
      std::array{Length(a.place - b.place), a.speed - b.speed, a.energy - b.energy,
                 a.gun_heat - b.gun_heat, TurnBetween(a.heading, b.heading),
                 TurnBetween(a.gun_heading, b.gun_heading),
                 TurnBetween(a.radar_heading, b.radar_heading)},
      [](double error) { return std::abs(error) < kTolerance; });
}

std::string StateOf(const Field& field, size_t side) {
  const auto has = [&](Event::Kind kind) {
    return std::ranges::count(field.observation(side).events, kind, &Event::kind) > 0;
  };
  if (!field.is_alive(side)) return "DEAD";
  if (has(Event::Kind::kRammed)) return "HIT_ROBOT";
  return has(Event::Kind::kHitWall) ? "HIT_WALL" : "ACTIVE";
}

bool Agree(const Field& field, const Turn& turn) {
  for (size_t side = 0; side < field.sides(); ++side) {
    if (StateOf(field, side) != turn.states[side]) return false;
    if (field.is_alive(side) && !Agree(field.tank(side), turn.tanks[side])) return false;
  }
  const auto is_ours = [&](Vector place) {
    return std::ranges::any_of(field.bullets(), [&](const Bullet& bullet) {
      return !bullet.has_burst && Length(bullet.place - place) < kTolerance;
    });
  };
  return std::ranges::count(field.bullets(), false, &Bullet::has_burst) ==
             std::ssize(turn.flying) &&
         std::ranges::all_of(turn.flying, is_ours);
}

Orders OrdersBetween(const Tank& from, const Tank& to) {
  const double body = TurnBetween(from.heading, to.heading);
  const double gun = TurnBetween(from.gun_heading, to.gun_heading);
  return {to.speed, body, gun - body, TurnBetween(from.radar_heading, to.radar_heading) - gun};
}

// A recording hides who moved first, and the speed that a crash cut short, so those are tried.
std::optional<Field> Follow(const Field& field, const Turn& turn) {
  std::array<std::vector<Orders>, 2> choices;
  for (size_t side = 0; side < 2; ++side) {
    Orders orders = OrdersBetween(field.tank(side), turn.tanks[side]);
    if (turn.shots.contains(side)) orders.fire = turn.shots.at(side);
    choices[side] = {orders};
    if (!turn.states[side].starts_with("HIT_")) continue;
    for (const double speed : {kTopSpeed, -kTopSpeed, field.tank(side).speed}) {
      orders.speed = speed;
      choices[side].push_back(orders);
    }
  }
  for (const Orders& first : choices[0]) {
    for (const Orders& second : choices[1]) {
      for (const size_t leader : {0, 1}) {
        Field next = field;
        next.Tick(std::array{first, second}, std::array{leader, 1 - leader});
        if (Agree(next, turn)) return next;
      }
    }
  }
  return std::nullopt;
}

std::optional<Field> FollowWithAimedShot(Field field, const Turn& turn) {
  const auto& scans = field.observation(kBasicSide).scans;
  if (!turn.shots.contains(kBasicSide) || scans.empty()) return std::nullopt;
  const Vector gap = scans[0].place - field.tank(kBasicSide).place;
  field.Fire(kBasicSide, turn.shots.at(kBasicSide), std::atan2(gap.x, gap.y) * kDegreesInRadian);
  return Follow(field, turn);
}

int Check(const std::string& folder) {
  const std::vector<Turn> turns = ReadDuel(folder);
  Field field(turns.at(0).tanks, 1U << kBasicSide);
  size_t shots = 0;
  while (!field.is_over()) {
    const Turn& turn = turns.at(field.tick() + 1);
    std::optional<Field> next = Follow(field, turn);
    if (!next) next = FollowWithAimedShot(field, turn);
    if (!next) {
      fmt::print("MISMATCH in turn {}\n", field.tick() + 1);
      return 1;
    }
    field = *std::move(next);
    shots += turn.shots.size();
  }
  fmt::print("tanks: all {} turns and {} shots agree; the scores are {:.0f} and {:.0f}\n",
             field.tick(), shots, field.score(0).total(), field.score(1).total());
  return 0;
}

}  // namespace
}  // namespace lyceum::tanks

int main(int argc, char** argv) try {
  if (argc != 2) throw std::invalid_argument("usage: tanks_corpus GAMES_DATA");
  return lyceum::tanks::Check(std::string(argv[1]) + "/robocode");
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
