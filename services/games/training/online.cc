#include <deque>
#include <map>
#include <mutex>

#include "services/core/parallel.h"
#include "services/games/training/update_rule.h"
#include "services/learning/neural/td_lambda.h"

namespace lyceum::games {
namespace {

// Learns on its own copy of the networks.
class OnlinePupil final : public Pupil {
 public:
  OnlinePupil(const Course& course, float rate, Context& context)
      : course_(course),
        rate_(rate),
        context_(context),
        networks_(course.model.networks),
        inputs_(InputCount(course.features())) {
    for (learning::Network& network : networks_) {
      learners_.emplace_back(
          network, learning::TdLambda::Settings{course.plan.lambda, course.plan.discount});
    }
  }

  const std::vector<learning::Network>& networks() const { return networks_; }

  Chances Predict(const Sight& sight) override {
    Chances chances{};
    std::ranges::copy(learners_[sight.phase].Predict(InputsOf(sight)), chances.begin());
    return chances;
  }

  void Learn(const Lesson& lesson) override {
    const Sight& sight = lesson.sight;
    if (sight.phase != phase_) learners_[std::exchange(phase_, sight.phase)].ClearTraces();
    if (lesson.is_quiet) {
      // What the discount takes from the other chances goes to those of a draw.
      const Chances rewards = Blend({}, course_.entry.payoffs.Of(0), 1 - course_.plan.discount);
      learners_[phase_].Step({InputsOf(sight), rewards, lesson.best, sight.side == 1}, rate_);
      context_.ShouldStop(networks_[phase_].parameters().size());
    }
    if (lesson.explores) learners_[phase_].ClearTraces();
  }

  void EndGame(const Chances& /*result*/) override { learners_[phase_].ClearTraces(); }

 private:
  std::span<const float> InputsOf(const Sight& sight) {
    WriteInputs(course_.features(), sight.levels.data(), inputs_.data());
    return inputs_;
  }

  const Course& course_;
  float rate_;
  Context& context_;
  std::vector<learning::Network> networks_;
  std::deque<learning::TdLambda> learners_;
  std::vector<float> inputs_;
  size_t phase_ = 0;
};

class Online final : public UpdateRule {
 public:
  explicit Online(const Course& course) : course_(course) {}

  absl::StatusOr<bool> PlayRound(size_t games, float rate, Context& context) override {
    std::mutex mutex;
    std::map<const Context*, OnlinePupil> by_thread;
    ParallelFor(games, context, [&](size_t game, Context& own) {
      std::unique_lock lock(mutex);
      OnlinePupil& pupil = by_thread.try_emplace(&own, course_, rate, own).first->second;
      lock.unlock();
      course_.play(pupil, course_.SeedOf(game), own);
    });
    if (context.stopped()) return false;
    for (size_t phase = 0; phase < course_.model.networks.size(); ++phase) {
      const std::span<float> mean = course_.model.networks[phase].parameters();
      std::ranges::fill(mean, 0.0F);
      for (const auto& [thread, pupil] : by_thread) {
        learning::AddScaled(1 / static_cast<float>(by_thread.size()),
                            pupil.networks()[phase].parameters().data(), mean.size(), mean.data());
      }
    }
    return true;
  }

 private:
  const Course& course_;
};

}  // namespace

std::unique_ptr<UpdateRule> LearnOnline(const Course& course) {
  return std::make_unique<Online>(course);
}

}  // namespace lyceum::games
