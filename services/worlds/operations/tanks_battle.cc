#include <fmt/core.h>

#include "services/runtime/running.h"
#include "services/worlds/operations/operations.h"
#include "services/worlds/operations/tanks.h"
#include "services/worlds/tanks/round.h"

namespace lyceum::worlds {
namespace {

using Drivers = std::vector<const tanks::BotEntry*>;
using Row = v1::RunBattleResponse::Row;

constexpr uint32_t kMostRounds = 1'000'000;

uint32_t RoundsOf(const v1::RunBattleRequest& request) {
  return request.rounds() == 0 ? 10 : request.rounds();
}

absl::StatusOr<Drivers> DriversOf(const v1::RunBattleRequest& request) {
  if (request.bots_size() == 1 || std::cmp_greater(request.bots_size(), tanks::kMostTanks))
    return BadInput("INVALID_LIMIT", fmt::format("a battle has 2 to {} tanks, not {}",
                                                 tanks::kMostTanks, request.bots_size()));
  Drivers drivers;
  for (const std::string& name : request.bots()) {
    LYCEUM_ASSIGN_OR_RETURN(drivers.emplace_back(), FindByName(tanks::Bots(), "bot", name));
  }
  if (!drivers.empty()) return drivers;
  for (const tanks::BotEntry& bot : tanks::Bots()) drivers.push_back(&bot);
  return drivers;
}

void AddNames(const Drivers& drivers, v1::RunBattleResponse& reply) {
  for (auto driver = drivers.begin(); driver != drivers.end(); ++driver) {
    const std::string_view name = (*driver)->description.name;
    const auto copy = std::count(drivers.begin(), driver + 1, *driver);
    reply.add_names(std::ranges::count(drivers, *driver) > 1 ? fmt::format("{} {}", name, copy)
                                                             : std::string(name));
  }
}

void AddRows(const std::vector<tanks::Score>& scores, v1::RunBattleResponse& reply) {
  for (const tanks::Score& score : scores) {
    Row& row = *reply.add_rows();
    row.set_rank(1 + std::ranges::count_if(
                         scores, [&](const auto& other) { return other.total() > score.total(); }));
    row.set_side(reply.rows_size() - 1);
    row.set_bot(reply.names(reply.rows_size() - 1));
    row.set_total(score.total());
    row.set_survival(score.survival);
    row.set_last_survivor(score.last_survivor);
    row.set_bullet_damage(score.bullet_damage);
    row.set_bullet_bonus(score.bullet_bonus);
    row.set_ram_damage(score.ram_damage);
    row.set_ram_bonus(score.ram_bonus);
    row.set_firsts(score.places[0]);
    row.set_seconds(score.places[1]);
    row.set_thirds(score.places[2]);
  }
  std::sort(reply.mutable_rows()->pointer_begin(), reply.mutable_rows()->pointer_end(),
            [](const Row* a, const Row* b) {
              return std::pair(a->rank(), a->side()) < std::pair(b->rank(), b->side());
            });
}

absl::StatusOr<v1::RunBattleResponse> RunBattle(const v1::RunBattleRequest& request,
                                                Context& context) {
  LYCEUM_ASSIGN_OR_RETURN(const Drivers drivers, DriversOf(request));
  const uint32_t rounds = RoundsOf(request);
  if (rounds > kMostRounds)
    return BadInput("INVALID_LIMIT", fmt::format("a battle has at most {} rounds", kMostRounds));
  if (request.replay_round() > rounds)
    return BadInput("INVALID_OPTION",
                    fmt::format("there is no round {} to replay in a battle of {}",
                                request.replay_round(), rounds));
  v1::RunBattleResponse reply;
  reply.set_seed(SeedOrFresh(context));
  std::vector<tanks::Score> scores(drivers.size());
  for (uint32_t number = 1; number <= rounds && context.SpendWork(); ++number) {
    tanks::Round round(drivers, tanks::RoundSeed(reply.seed(), number));
    const tanks::Field& field = round.field();
    for (;; round.Tick()) {
      if (number == request.replay_round()) *reply.add_frames() = FrameOf(field);
      if (field.is_over() || context.ShouldStop(50 * drivers.size())) break;
    }
    if (!field.is_over()) break;
    for (size_t side = 0; side < scores.size(); ++side) scores[side].Add(field.score(side));
    reply.set_rounds(number);
    reply.set_ticks(reply.ticks() + field.tick());
    context.ReportProgress([&] { return Progress{"fighting", {{"rounds", number}}}; });
  }
  AddNames(drivers, reply);
  AddRows(scores, reply);
  reply.set_outcome(OutcomeSoFar(context));
  return reply;
}

Cost Estimate(const v1::RunBattleRequest& request, uint64_t /*source_bytes*/) {
  return {RoundsOf(request) <= 100 ? Cost::Lane::kInteractive : Cost::Lane::kHeavy};
}

}  // namespace

void RegisterTanks(Registry& registry) {
  registry.Add<v1::RunBattleRequest>(RunBattle, Estimate);
  for (const tanks::BotEntry& bot : tanks::Bots()) registry.Offer("tank-bot", bot.description);
}

}  // namespace lyceum::worlds
