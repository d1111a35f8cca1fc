#include <deque>
#include <numeric>

#include "services/core/parallel.h"
#include "services/games/training/update_rule.h"
#include "services/learning/neural/trainer.h"

namespace lyceum::games {
namespace {

// Positions of one phase, with what the network should say of them.
struct Positions {
  std::vector<uint8_t> levels;
  std::vector<Chances> targets;
};

class Recorder final : public Pupil {
 public:
  Recorder(const Course& course, const CompiledModel& model, std::span<Positions> by_phase)
      : course_(course), runner_(model), by_phase_(by_phase) {}

  Chances Predict(const Sight& sight) override { return Softmax(runner_.Sums(sight)); }

  void Learn(const Lesson& lesson) override {
    const Sight& sight = lesson.sight;
    if (lesson.is_quiet) {
      std::vector<uint8_t>& levels = by_phase_[sight.phase].levels;
      levels.insert(levels.end(), sight.levels.data(),
                    sight.levels.data() + course_.features().size());
      seen_.push_back({backups_.size(), sight.phase, sight.side});
    }
    backups_.push_back({lesson.best, lesson.explores});
  }

  void EndGame(const Chances& result) override {
    const Payoffs payoffs = course_.entry.payoffs;
    const std::vector<Chances> returns =
        LambdaReturns(backups_, result, payoffs.Of(0), course_.plan.lambda, course_.plan.discount);
    for (const auto [turn, phase, side] : seen_)
      by_phase_[phase].targets.push_back(side == 0 ? returns[turn]
                                                   : payoffs.Reversed(returns[turn]));
  }

 private:
  struct Seen {
    size_t turn;
    size_t phase;
    size_t side;
  };

  const Course& course_;
  ModelRunner runner_;
  std::span<Positions> by_phase_;
  std::vector<Backup> backups_;
  std::vector<Seen> seen_;
};

class Rounds final : public UpdateRule {
 public:
  explicit Rounds(const Course& course) : course_(course) {
    for (learning::Network& network : course.model.networks) {
      trainers_.emplace_back(
          network, learning::StepSettings{.batch = course.plan.batch, .decay = course.plan.decay});
    }
  }

  absl::StatusOr<bool> PlayRound(size_t games, float rate, Context& context) override {
    LYCEUM_ASSIGN_OR_RETURN(const CompiledModel compiled, Compile(course_.model, course_.entry));
    std::vector played(games, std::vector<Positions>(trainers_.size()));
    ParallelFor(games, context, [&](size_t game, Context& own) {
      Recorder recorder(course_, compiled, played[game]);
      course_.play(recorder, course_.SeedOf(game), own);
    });
    if (context.stopped()) return false;
    for (size_t phase = 0; phase < trainers_.size(); ++phase) {
      Positions all;
      for (const std::vector<Positions>& game : played) {
        const auto& [levels, targets] = game[phase];
        all.levels.insert(all.levels.end(), levels.begin(), levels.end());
        all.targets.insert(all.targets.end(), targets.begin(), targets.end());
      }
      if (!all.targets.empty()) Fit(trainers_[phase], all, rate, context);
    }
    return true;
  }

 private:
  void Fit(learning::Trainer& trainer, const Positions& positions, float rate, Context& context) {
    const std::span<const learning::Feature> features = course_.features();
    const learning::Examples examples{
        .write_inputs =
            [&](std::span<const uint32_t> members, learning::Rows inputs) {
              for (size_t row = 0; row < members.size(); ++row)
                WriteInputs(features, &positions.levels[members[row] * features.size()],
                            inputs[row]);
            },
        .chances = {positions.targets.front().data(), kMostPayoffs}};
    std::vector<uint32_t> order(positions.targets.size());
    std::iota(order.begin(), order.end(), 0);
    const size_t steps = (order.size() - 1) / course_.plan.batch + 1;
    Random random(~course_.SeedOf(0));
    for (size_t pass = 0; pass < course_.plan.passes; ++pass) {
      random.Shuffle(order);
      for (size_t step = 0; step < steps && !context.stopped(); ++step) {
        const size_t first = step * order.size() / steps;
        const size_t end = (step + 1) * order.size() / steps;
        trainer.Step(examples, std::span(order).subspan(first, end - first), rate, context);
      }
    }
  }

  const Course& course_;
  std::deque<learning::Trainer> trainers_;  // By phase.
};

}  // namespace

std::vector<Chances> LambdaReturns(std::span<const Backup> turns, const Chances& result,
                                   const Chances& draw, float lambda, float discount) {
  std::vector<Chances> returns(turns.size());
  Chances later = result;
  for (size_t turn = turns.size(); turn-- > 0;) {
    const Chances mixed = Blend(turns[turn].best, later, turns[turn].explores ? 0 : lambda);
    later = returns[turn] = Blend(mixed, draw, 1 - discount);
  }
  return returns;
}

std::unique_ptr<UpdateRule> LearnInRounds(const Course& course) {
  return std::make_unique<Rounds>(course);
}

}  // namespace lyceum::games
