#include "services/games/go/search.h"

#include <cmath>

#include "services/games/go/playout.h"
#include "services/games/go/tree.h"

namespace lyceum::games::go {
namespace {

constexpr uint32_t kVisitsToExpand = 4;
constexpr uint32_t kVisitsToGuide = 24;
constexpr float kGuideGames = 30;
constexpr uint32_t kMostPlayouts = 1 << 23;  // A float counts no further in halves.
constexpr size_t kMostNodes = 1 << 23;
// The part of a result that depends on the margin, so that a won game is not played idly.
constexpr float kMarginShare = 0.04F;
constexpr Prior kIdlePass = {1, 30};
constexpr Prior kWinningPass = {1000, 1000};

template <size_t Words>
class RaveSearch {
 public:
  RaveSearch(const Go& game, const Go::State& state, const Guide& guide, const SearchLimits& limits,
             Context& context)
      : game_(game),
        state_(state),
        guide_(guide),
        limits_(limits),
        meter_(limits, context),
        random_(limits.seed),
        start_(Grid<Words>(game.grid().size), state.stones.Resized<Words>(), state.to_move,
               state.history ? state.history->move.point : kPass),
        board_(start_),
        tree_(std::min<uint64_t>(
                  {context.memory_bytes() / 2 / sizeof(Node), kMostNodes, limits.nodes}) +
              Words * kWordBits) {}

  SearchResult<Go::Move> Run(const DepthListener<Go::Move>& on_depth) {
    ExpandRoot();
    const Node& root = tree_.root();
    while (root.visits < kMostPlayouts && Simulate()) {
      if (on_depth && root.visits >= 256 && std::has_single_bit(root.visits)) on_depth(Result());
      if (root.visits % 128 == 0 && IsDecided()) break;
    }
    return Result();
  }

 private:
  // Only here is superko known.
  void ExpandRoot() {
    Go::Moves moves;
    game_.LegalMoves(state_, moves);
    random_.Shuffle(moves);
    const Priors<Words> priors(board_);
    for (const Go::Move& move : moves) {
      if (move.point != kPass && board_.IsSensible(move.point)) {
        tree_.AddChild(tree_.root(), move.point, priors.Of(move.point));
      } else if (move.point != kPass) {
        eye_fills_.push_back(move);
      }
    }
    AddPass(tree_.root(), state_.passes);
    Consult(tree_.root());
  }

  void Expand(Node& node, int passes) {
    const Priors<Words> priors(board_);
    for (const Point point : board_.empty_points()) {
      if (board_.IsSensible(point)) tree_.AddChild(node, point, priors.Of(point));
    }
    AddPass(node, passes);
  }

  // After a pass, another one ends the game, so it is a choice only if it does not lose.
  void AddPass(Node& node, int passes) {
    const double lead = passes == 0 ? 0 : LeadOf(board_.to_move(), AreaLead());
    if (lead >= 0 || node.child_count == 0)
      tree_.AddChild(node, kPass, lead > 0 ? kWinningPass : kIdlePass);
  }

  // Adds games to the priors, won by the moves that the guide puts well above the others.
  void Consult(const Node& node) {
    if constexpr (Words == kSmallWords) {
      if (!guide_ || node.child_count < 3) return;
      const Color mover = board_.to_move();
      std::span<Node> children = tree_.ChildrenOf(node);
      if (children.back().move == kPass) children = children.first(children.size() - 1);
      FixedList<double, Words * kWordBits> values;
      double mean = 0;
      double square = 0;
      for (const Node& child : children) {
        Stones<Words> after = board_.stones();
        after.Place(board_.grid(), child.move, mover);
        const double value =
            guide_({.stones = after.template Resized<kLargeWords>(), .to_move = Other(mover)}) *
            (mover == kBlack ? 1 : -1);
        values.push_back(value);
        mean += value / static_cast<double>(children.size());
        square += value * value / static_cast<double>(children.size());
      }
      const double spread = std::sqrt(std::max(square - mean * mean, 1e-9));
      for (size_t i = 0; i < children.size(); ++i) {
        const double share = std::clamp(0.5 + 0.25 * (values[i] - mean) / spread, 0.0, 1.0);
        children[i].prior.wins += kGuideGames * static_cast<float>(share);
        children[i].prior.games += kGuideGames;
      }
    }
  }

  int AreaLead() const { return board_.stones().AreaLead(board_.grid()); }
  double LeadOf(Color color, int black_lead) const {
    return (black_lead - game_.terms().komi) * (color == kBlack ? 1 : -1);
  }

  // False if the budget ran out first.
  bool Simulate() {
    board_ = start_;
    moves_.clear();
    path_.assign(1, &tree_.root());
    passes_ = state_.passes;
    for (Node* node = path_.back(); passes_ < 2; path_.push_back(node)) {
      if (node->child_count == 0) {
        if (node->visits < kVisitsToExpand || !tree_.HasRoomFor(Words * kWordBits)) break;
        Expand(*node, passes_);
      }
      if (node->visits == kVisitsToGuide && path_.size() > 1) Consult(*node);
      node = &tree_.MostPromising(*node);
      if (!Play(node->move)) return false;
    }
    deepest_ = std::max(deepest_, static_cast<int>(path_.size()) - 1);
    const double lead = LeadOf(state_.to_move, passes_ == 2 ? AreaLead() : Playout());
    if (meter_.expired()) return false;
    const double margin = std::clamp(lead / Rout(), -1.0, 1.0);
    const double sign = lead == 0 ? 0 : std::copysign(1.0, lead);
    tree_.Learn<Words>(path_, moves_,
                       static_cast<float>(0.5 + (sign + kMarginShare * (margin - sign)) / 2));
    return true;
  }

  bool Play(Point move) {
    board_.Play(move);
    moves_.push_back(static_cast<int16_t>(move));
    passes_ = move == kPass ? passes_ + 1 : 0;
    return meter_.CountNode();
  }

  // A lead in stones that is as good as a win.
  double Rout() const { return 0.3 * board_.grid().area(); }

  // Returns Black's lead in area. The limit on moves ends the cycles that simple ko allows.
  int Playout() {
    const double komi = game_.terms().komi;
    const int start = start_.stone_lead();
    const int highest = static_cast<int>(std::max<double>(start, komi) + Rout());
    const int lowest = static_cast<int>(std::min<double>(start, komi) - Rout());
    const bool is_light = game_.terms().has_light_playouts;
    PatternPolicy<Words> policy(board_, random_);
    passes_ = 0;
    for (int left = 3 * board_.grid().area(); left > 0 && passes_ < 2; --left) {
      if (!Play(is_light ? LightMove(board_, random_) : policy.Move())) return 0;
      if (board_.stone_lead() > highest || board_.stone_lead() < lowest) return board_.stone_lead();
    }
    return AreaLead();
  }

  // Under a time limit: whether the rest of the time is unlikely to change the move.
  bool IsDecided() {
    if (limits_.deadline == Clock::time_point::max() || limits_.moves_wanted > 1 ||
        limits_.nodes != UINT64_MAX)
      return false;
    const std::vector<const Node*> ranked = Ranked(tree_.root());
    if (ranked.size() == 1) return true;
    const double seconds_left = -SecondsSince(limits_.deadline);
    const double playouts_left = tree_.root().visits * seconds_left / SecondsSince(started_);
    return ranked[0]->visits - ranked[1]->visits > playouts_left;
  }

  std::vector<const Node*> Ranked(const Node& node) {
    std::vector<const Node*> ranked;
    for (const Node& child : tree_.ChildrenOf(node)) ranked.push_back(&child);
    std::ranges::stable_sort(ranked, std::greater(), [](const Node* child) {
      return std::pair(child->visits, child->Promise());
    });
    return ranked;
  }

  double ValueOf(double share_won) const {
    return (2 * share_won - 1) * (state_.to_move == kBlack ? 1 : -1);
  }

  // The line ends where too few playouts have gone, or where superko forbids it.
  Variation<Go::Move> LineFrom(const Node* node) {
    Variation<Go::Move> line{
        ValueOf(node->visits >= kVisitsToGuide ? node->won / node->visits : node->Promise())};
    for (Go::State state = state_; !Go::IsOver(state); node = Ranked(*node).front()) {
      const Go::Move move{node->move, static_cast<int16_t>(state.to_move)};
      if (!game_.Objection(state, move).empty()) break;
      line.moves.push_back(move);
      if (node->child_count == 0 || node->visits < kVisitsToGuide) break;
      state = game_.After(state, move);
    }
    return line;
  }

  SearchResult<Go::Move> Result() {
    SearchResult<Go::Move> result{.depth = deepest_, .nodes = meter_.nodes()};
    bool has_pass = false;
    for (const Node* child : Ranked(tree_.root())) {
      if (result.best.size() == limits_.moves_wanted) return result;
      result.best.push_back(LineFrom(child));
      has_pass = has_pass || child->move == kPass;
    }
    // A review needs a value for the moves that were not searched, too.
    const double worst = result.best.back().value;
    for (const Go::Move& move : eye_fills_) result.best.push_back({worst, {move}});
    if (!has_pass)
      result.best.push_back({ValueOf(0), {{kPass, static_cast<int16_t>(state_.to_move)}}});
    result.best.resize(std::min(result.best.size(), limits_.moves_wanted));
    return result;
  }

  const Go& game_;
  const Go::State& state_;
  const Guide& guide_;
  const SearchLimits& limits_;
  Clock::time_point started_ = Clock::now();
  Meter meter_;
  Random random_;
  PlayoutBoard<Words> start_;
  PlayoutBoard<Words> board_;
  Tree tree_;
  std::vector<Go::Move> eye_fills_;
  std::vector<Node*> path_;
  std::vector<int16_t> moves_;
  int passes_ = 0;
  int deepest_ = 0;
};

}  // namespace

SearchResult<Go::Move> Search(const Go& game, const Go::State& state, const Guide& guide,
                              const SearchLimits& limits, Context& context,
                              const DepthListener<Go::Move>& on_depth) {
  const auto& grid = game.grid();
  if (limits.nodes < static_cast<uint64_t>(grid.area())) {
    Go::Moves moves;
    game.Sensible().LegalMoves(state, moves);
    return {.best = {{0, {moves[Random(limits.seed).Below(moves.size())]}}}};
  }
  if (grid.At(grid.size, 0) <= static_cast<int>(kSmallWords * kWordBits))
    return RaveSearch<kSmallWords>(game, state, guide, limits, context).Run(on_depth);
  return RaveSearch<kLargeWords>(game, state, guide, limits, context).Run(on_depth);
}

}  // namespace lyceum::games::go
