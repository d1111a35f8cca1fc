// Depth-limited search, iterative deepening and IDA* are one depth-first pass under a bound.
#include <fmt/core.h>

#include <limits>

#include "services/core/jagged_array.h"
#include "services/search/paths/search_tree.h"
#include "services/search/paths/searches.h"

namespace lyceum::search {
namespace {

// A graph search remembers so many states in a pass. Of the others it avoids only cycles.
constexpr size_t kMostRemembered = 1 << 19;

class Deepening {
 public:
  Deepening(const Space& space, bool is_by_cost, Habits habits, Context& context)
      : space_(space), is_by_cost_(is_by_cost), habits_(habits), context_(context) {}

  Found Run(double first_bound, bool deepens) {
    double bound = first_bound;
    while (Pass(bound)) {
      bound = next_bound_;
      if (!was_cut_) found_.outcome = Outcome::kUnsolvable;
      if (was_cut_ && !deepens) found_.explanation = "the depth limit cut the search off";
      if (!was_cut_ || !deepens) break;
    }
    return found_;
  }

 private:
  struct Pending {
    State state;
    double cost;
    uint32_t depth;
  };

  // False if it found a goal or was stopped.
  bool Pass(double bound) {
    context_.RecordStep([&] { return TraceStep{"bound", 0, fmt::format("{:.10g}", bound)}; });
    seen_ = {};
    was_cut_ = false;
    next_bound_ = std::numeric_limits<double>::infinity();
    for (stack_ = {{space_.Start(), 0, 0}}; !stack_.empty();) {
      const Pending node = stack_.back();
      stack_.pop_back();
      path_.resize(node.depth);
      if (IsRepeat(node)) continue;
      const double value = is_by_cost_ ? node.cost + space_.Estimate(node.state) : node.depth;
      if (IsClearlyLess(bound, value)) {
        Cut(node, value);
        continue;
      }
      path_.push_back(node.state);
      if (space_.IsGoal(node.state)) {
        Record("goal", node);
        found_ = {Outcome::kSolved, path_, node.cost, found_.expanded, found_.generated};
        return false;
      }
      if (!is_by_cost_ && value == bound) {
        Cut(node, bound + 1);
      } else if (!Expand(node)) {
        return false;
      }
    }
    return true;
  }

  bool IsRepeat(const Pending& node) {
    if (habits_.repeats == Repeats::kTree) return false;
    if (habits_.repeats == Repeats::kGraph) {
      const double measure = is_by_cost_ ? node.cost : node.depth;
      if (const NodeId known = seen_.Find(node.state); known != kNoNode) {
        if (!IsClearlyLess(measure, seen_[known].cost)) return true;
        seen_[known].cost = measure;
        return false;
      }
      if (seen_.size() < kMostRemembered) {
        seen_.AddIndexed(node.state, measure, kNoNode);
        return false;
      }
    }
    return Contains(path_, node.state);
  }

  void Cut(const Pending& node, double value) {
    Record("prune", node);
    was_cut_ = true;
    next_bound_ = std::min(next_bound_, value);
  }

  bool Expand(const Pending& node) {
    const size_t bytes = seen_.MemoryBytes() + 150 * (stack_.size() + path_.size());
    const size_t effort = (100 + path_.size() / 8) * (edges_.size() + 1);
    if (!MayExpand(found_, effort, bytes, context_)) return false;
    Record("expand", node);
    edges_.clear();
    space_.Successors(node.state, edges_);
    found_.generated += edges_.size();
    Arrange(edges_, habits_.ties, space_);
    std::ranges::reverse(edges_);
    for (const Edge& edge : edges_)
      stack_.push_back({edge.to, node.cost + edge.cost, node.depth + 1});
    return true;
  }

  void Record(const char* kind, const Pending& node) {
    context_.RecordStep([&] {
      std::string values = fmt::format("g={:.10g}", node.cost);
      if (is_by_cost_) values += fmt::format(" h={:.10g}", space_.Estimate(node.state));
      return TraceStep{kind, node.depth + 1, space_.Name(node.state), values};
    });
  }

  const Space& space_;
  bool is_by_cost_;
  Habits habits_;
  Context& context_;
  SearchTree seen_;  // With the least depth or cost at which each state was met.
  std::vector<Pending> stack_;
  std::vector<State> path_;
  std::vector<Edge> edges_;
  bool was_cut_ = false;
  double next_bound_ = 0;
  Found found_;
};

}  // namespace

Found SearchToDepth(const Space& space, uint32_t limit, Habits habits, Context& context) {
  return Deepening(space, false, habits, context).Run(limit, false);
}

Found DeepenByDepth(const Space& space, Habits habits, Context& context) {
  return Deepening(space, false, habits, context).Run(0, true);
}

Found DeepenByCost(const Space& space, Habits habits, Context& context) {
  return Deepening(space, true, habits, context).Run(space.Estimate(space.Start()), true);
}

}  // namespace lyceum::search
