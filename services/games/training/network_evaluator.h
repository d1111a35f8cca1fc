// Joins a game's learner to its searches and to the trainer.
#pragma once

#include "services/games/training/compiled_model.h"
#include "services/games/training/self_play.h"

namespace lyceum::games {

template <Learner L>
const TrainingEntry& TrainingFor() {
  static const TrainingEntry entry = {
      .encodings = L::Encodings(),
      .payoffs = Payoffs(L::kPayoffs),
      .phases = L::kPhases,
      .defaults = L::Defaults(),
      .curve_player = L::CurvePlayer(),
      .curve_opponent = L::CurveOpponent(),
      .shipped = L::Shipped(),
      .open = [](const Setup& setup, const SelfPlaySettings& settings) -> absl::StatusOr<SelfPlay> {
        LYCEUM_ASSIGN_OR_RETURN(auto opened, L::Rules::Open(setup));
        LYCEUM_RETURN_IF_ERROR(L::Accepts(opened.game));
        return
            [start = std::move(opened), settings](Pupil& pupil, uint64_t seed, Context& context) {
              SelfPlayGame<L>(start.game, settings, pupil, seed, context).Play(start.state);
            };
      }};
  return entry;
}

// An evaluator for `EntryFor`, which then also makes the game trainable.
template <Learner L>
class NetworkEvaluator {
 public:
  using G = L::Rules;

  static Description Describe() { return L::Describe(); }
  static const TrainingEntry& Training() { return TrainingFor<L>(); }
  static absl::Status Accepts(const G& game, const CompiledModel* model) {
    if (model != nullptr) LYCEUM_RETURN_IF_ERROR(CheckGame(model->game, G::Describe().name));
    return L::Accepts(game);
  }

  // Without a model it takes the shipped one. Both arguments must outlive it.
  explicit NetworkEvaluator(const G& game, const CompiledModel* model = nullptr)
      : game_(game),
        encoding_((model == nullptr ? Shipped() : *model).encoding),
        runner_(model == nullptr ? Shipped() : *model) {}

  double operator()(const G::State& state) {
    const double value = ForViewer(state);
    const ValueBounds bounds = game_.Bounds(state);
    return std::clamp(game_.Maximizes(L::Viewer(game_, state)) ? value : -value, bounds.lowest,
                      bounds.highest);
  }

  // The viewer's.
  Chances ChancesOf(const G::State& state) {
    if (const std::optional<Chances> known = L::Known(state)) return *known;
    Chances chances = Softmax(Sums(state).template first<L::kPayoffs.size()>());
    L::Correct(state, chances);
    return chances;
  }

 private:
  static const CompiledModel& Shipped() {
    static const CompiledModel model = CompileShipped(G::Describe().name, Training());
    return model;
  }

  std::span<const float> Sums(const G::State& state) {
    sight_.Take<L>(encoding_, game_, state);
    return runner_.Sums(sight_);
  }

  double ForViewer(const G::State& state) {
    if constexpr (requires { L::ValueOfSums(std::span<const float>()); }) {
      return L::ValueOfSums(Sums(state));
    } else {
      // In a duel, only a proved result may be 1.
      return (G::kIsDuel ? 0.999 : 1) * Payoffs(L::kPayoffs).Mean(ChancesOf(state));
    }
  }

  Sight sight_;
  const G& game_;
  size_t encoding_;
  ModelRunner runner_;
};

}  // namespace lyceum::games
