// Joins a game to the searches. It instantiates all of them, so each game includes it in one file.
#pragma once

#include <fmt/core.h>

#include "services/core/text.h"
#include "services/games/algorithms.h"
#include "services/games/position.h"
#include "services/games/search/duel_search.h"
#include "services/games/search/filtered_search.h"
#include "services/games/search/mcts.h"
#include "services/games/search/perft.h"
#include "services/games/search/tree_search.h"

namespace lyceum::games {

template <Game G, EvaluatorOf<G> Evaluator>
struct GeneralSearch {
  static SearchResult<typename G::Move> Run(Algorithm algorithm, const Root<G>& root,
                                            const SearchLimits& limits, Context& context,
                                            const DepthListener<typename G::Move>& on_depth) {
    using enum TreeSearchKind::Pruning;
    if (algorithm == Algorithm::kMcts)
      return MonteCarloSearch<G, Evaluator>(root, limits, context).Run(on_depth);
    // Without a budget the aim is the exact value, for which no move may be left out.
    if (algorithm == Algorithm::kFiltered && limits.has_budget())
      return FilteredSearch<G, Evaluator>(root, limits, context).Run(on_depth);
    if constexpr (G::kIsDuel) {
      if (algorithm == Algorithm::kAlphaBeta)
        return DuelSearch<G, Evaluator>(root, limits, context).Run(on_depth);
    }
    TreeSearchKind kind{.averages_opponents = algorithm == Algorithm::kExpectimax};
    if (algorithm == Algorithm::kAlphaBeta || algorithm == Algorithm::kTextbookAlphaBeta)
      kind.pruning = kAlphaBeta;
    if (algorithm == Algorithm::kStar1) kind.pruning = kStar1;
    if (algorithm == Algorithm::kStar2 || algorithm == Algorithm::kFiltered) kind.pruning = kStar2;
    return TreeSearch<G, Evaluator>(root, kind, limits, context).Run(on_depth);
  }
};

// A game specializes this to replace a general search, or to run it in a way of its own.
template <Game G, EvaluatorOf<G> Evaluator>
struct SearchOf : GeneralSearch<G, Evaluator> {};

template <Game G, EvaluatorOf<G>... Evaluators>
class PositionOf final : public Position {
 public:
  using State = G::State;
  using Move = G::Move;

  explicit PositionOf(Opened<G, State> opened)
      : game_(std::make_shared<const G>(std::move(opened.game))),
        start_(opened.state),
        state_(opened.state) {
    path_.Push(*game_, state_);
  }

  PositionPtr Clone() const override { return std::make_unique<PositionOf>(*this); }

  std::vector<std::string> PlayerNames() const override { return game_->PlayerNames(); }
  double SignOf(Player player) const override { return game_->Maximizes(player) ? 1 : -1; }

  bool IsSolitaire() const override {
    for (Player player = 0; player < std::ssize(PlayerNames()); ++player) {
      if (!game_->Maximizes(player) && !game_->IsModelled(player)) return false;
    }
    return true;
  }

  std::optional<double> Payoff() const override {
    if (game_->IsOver(state_)) return game_->Payoff(state_);
    return is_drawn_by_repetition_ ? std::optional(0.0) : std::nullopt;
  }

  Player ToMove() const override { return game_->ToMove(state_); }
  bool IsAutomatic() const override { return ToMove() == kChance || game_->IsModelled(ToMove()); }

  std::vector<LegalMove> LegalMoves() const override {
    typename G::Moves moves;
    game_->LegalMoves(state_, moves);
    std::vector<double> chances(moves.size());
    if (IsAutomatic()) game_->Probabilities(state_, moves, std::span(chances));
    std::vector<LegalMove> legal;
    legal.reserve(moves.size());
    for (size_t i = 0; i < moves.size(); ++i)
      legal.push_back({game_->MoveText(state_, moves[i]), chances[i]});
    return legal;
  }

  std::string Text(std::optional<Player> viewer) const override {
    return game_->PositionText(SeenBy(viewer));
  }
  Board Draw(std::optional<Player> viewer) const override { return game_->Draw(SeenBy(viewer)); }

  size_t MovesPlayed() const override { return played_.size(); }

  std::string RecordText() const override {
    return G::WriteRecord({game_->PositionText(start_), Spell(start_, played_)}, Payoff());
  }

  absl::StatusOr<std::string> Play(std::string_view text) override {
    const absl::StatusOr<Move> move =
        Payoff() ? IllegalMove("the game is over") : game_->ParseMove(state_, text);
    if (!move.ok()) {
      return IllegalMove(fmt::format("move {}, '{}': {}", played_.size() + 1, Abbreviate(text, 60),
                                     MessageOf(move.status())));
    }
    std::string spelt = game_->MoveText(state_, *move);
    played_.push_back(*move);
    state_ = game_->After(state_, *move);
    is_drawn_by_repetition_ = path_.Occurrences(*game_, state_) + 1 == G::kRepetitionsForDraw;
    path_.Push(*game_, state_);
    return spelt;
  }

  absl::StatusOr<Analysis> Search(const SearchSettings& settings, Context& context,
                                  const DepthListener<std::string>& on_depth) const override {
    LYCEUM_ASSIGN_OR_RETURN(
        const AlgorithmEntry* algorithm,
        FindByName(Algorithms(), "algorithm",
                   settings.algorithm.empty() ? game_->DefaultAlgorithm() : settings.algorithm));
    const SearchLimits& limits = settings.limits;
    if (algorithm->algorithm == Algorithm::kMcts && limits.depth != kMaxDepth) {
      return BadInput("INVALID_BUDGET", "mcts takes a budget of time or nodes, not a depth");
    }
    LYCEUM_ASSIGN_OR_RETURN(const SearchEntry* search, SearchFor(settings));
    const auto finish = [&](const SearchResult<Move>& result) {
      Analysis analysis = Spell(result);
      // Against an opponent who is free to choose, an average is not the value of perfect play.
      if (algorithm->algorithm == Algorithm::kExpectimax && !IsSolitaire())
        analysis.is_exact = false;
      return analysis;
    };
    DepthListener<Move> listener;
    if (on_depth) listener = [&](const SearchResult<Move>& result) { on_depth(finish(result)); };
    return finish((this->*search->run)(algorithm->algorithm, settings, context, listener));
  }

  std::optional<double> Score(std::any& solver, const SolveOptions& options,
                              Context& context) const override {
    if constexpr (requires { typename G::Solver; }) {
      using Shared = std::shared_ptr<typename G::Solver>;
      if (!solver.has_value()) solver = std::make_shared<typename G::Solver>(options, context);
      if (!is_drawn_by_repetition_) return std::any_cast<Shared&>(solver)->Score(*game_, state_);
    }
    return std::nullopt;
  }

  uint64_t Perft(int depth, Context& context) const override {
    return games::Perft(*game_, state_, depth, context);
  }

 private:
  struct SearchEntry {
    Description description;
    SearchResult<Move> (PositionOf::*run)(Algorithm, const SearchSettings&, Context&,
                                          const DepthListener<Move>&) const;
    absl::Status (*accepts)(const G&, const CompiledModel*) = nullptr;  // Set if it takes a model.
  };

  template <typename Evaluator>
  static SearchEntry EntryOf() {
    SearchEntry entry{Evaluator::Describe(), &PositionOf::SearchWith<Evaluator>};
    if constexpr (TakesModel<Evaluator, G>) entry.accepts = Evaluator::Accepts;
    return entry;
  }

  absl::StatusOr<const SearchEntry*> SearchFor(const SearchSettings& settings) const {
    static const std::vector<SearchEntry> searches = {EntryOf<Evaluators>()...};
    const SearchEntry* search = searches.data();
    if (!settings.evaluator.empty()) {
      LYCEUM_ASSIGN_OR_RETURN(search, FindByName(searches, "evaluator", settings.evaluator));
    } else if (settings.model != nullptr) {
      while (search->accepts == nullptr && search != &searches.back()) ++search;
    } else {
      // A shipped network may fit only some of the game's options.
      while (search != &searches.back() && search->accepts != nullptr &&
             !search->accepts(*game_, nullptr).ok()) {
        ++search;
      }
    }
    if (search->accepts != nullptr) {
      LYCEUM_RETURN_IF_ERROR(search->accepts(*game_, settings.model.get()));
    } else if (settings.model != nullptr) {
      return BadInput("INVALID_MODEL", fmt::format("the evaluator '{}' of {} takes no model",
                                                   search->description.name, G::Describe().name));
    }
    return search;
  }

  template <typename Evaluator>
  SearchResult<Move> SearchWith(Algorithm algorithm, const SearchSettings& settings,
                                Context& context, const DepthListener<Move>& on_depth) const {
    const State seen = SeenBy(ToMove());
    const Root<G> root{*game_, seen, path_, settings.model.get()};
    return SearchOf<G, Evaluator>::Run(algorithm, root, settings.limits, context, on_depth);
  }

  State SeenBy(std::optional<Player> viewer) const {
    return viewer ? game_->View(state_, *viewer) : state_;
  }

  std::vector<std::string> Spell(State state, const std::vector<Move>& moves) const {
    std::vector<std::string> texts;
    texts.reserve(moves.size());
    for (const Move& move : moves) {
      texts.push_back(game_->MoveText(state, move));
      state = game_->After(state, move);
    }
    return texts;
  }

  Analysis Spell(const SearchResult<Move>& result) const {
    Analysis analysis{{}, result.depth, result.nodes, result.is_exact, result.tree};
    for (const Variation<Move>& each : result.best)
      analysis.best.push_back({each.value, Spell(state_, each.moves), each.plies_to_end});
    return analysis;
  }

  std::shared_ptr<const G> game_;
  State start_;
  State state_;
  std::vector<Move> played_;
  Path<G> path_;
  bool is_drawn_by_repetition_ = false;
};

// The first evaluator is the default.
template <Game G, EvaluatorOf<G>... Evaluators>
GameEntry EntryFor() {
  const TrainingEntry* training = nullptr;
  const auto note_training = [&]<typename Evaluator> {
    if constexpr (TakesModel<Evaluator, G>) training = &Evaluator::Training();
  };
  (note_training.template operator()<Evaluators>(), ...);
  return {.description = G::Describe(),
          .evaluators = {Evaluators::Describe()...},
          .levels = G::Levels(),
          .opening_plies = G::kOpeningPlies,
          .mistake = G::kMistake,
          .shows_every_node = G::kShowsEveryNode,
          .open = [](const Setup& setup) -> absl::StatusOr<PositionPtr> {
            LYCEUM_ASSIGN_OR_RETURN(auto opened, G::Open(setup));
            return std::make_unique<PositionOf<G, Evaluators...>>(std::move(opened));
          },
          .read_records = G::ReadRecords,
          .training = training};
}

}  // namespace lyceum::games
