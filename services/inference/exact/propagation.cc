#include "services/inference/exact/propagation.h"

#include <algorithm>
#include <cfenv>
#include <cmath>
#include <new>

#include "services/core/huge_pages.h"
#include "services/inference/exact/kernels.h"

namespace lyceum::inference {
namespace {

constexpr int kLostRange = FE_UNDERFLOW | FE_OVERFLOW;
constexpr uint64_t kAllButFirst = ~uint64_t{1};

// Some emulators do not.
bool ProcessorReportsUnderflow() {
  std::feclearexcept(kLostRange);
  volatile double tiny = 1e-300;
  tiny = tiny * tiny;
  return std::fetestexcept(kLostRange) != 0;
}

// Faulting in small pages would take as long as the arithmetic.
double* Allocate(size_t cells) {
  void* const memory = AllocateTable(cells * sizeof(double));
  if (memory == nullptr) throw std::bad_alloc();
  return static_cast<double*>(memory);
}

}  // namespace

Propagation::Layout::Layout(const JunctionTree& tree, const Wanted& wanted)
    : families(tree.table_cells() + tree.message_cells()),
      marginals(tree.size()),
      is_visited(tree.size()),
      end(families + (wanted.families ? tree.table_cells() : 0)) {
  for (const VariableId variable : wanted.marginals) {
    if (const CliqueId clique = tree.CliqueOf(variable); clique.valid()) {
      marginals[clique] = std::exchange(end, end + tree.shape().sizes[variable]);
    }
  }
  if (wanted.joint) {
    joint_home = tree.HomeOf(tree.shape().kept);
    joint = tree.PartOver(tree.shape().kept, joint_home);
    joint.start = std::exchange(end, end + joint.cells);
  }
  scratch = end;
  for (const CliqueId clique : IdsBelow<CliqueId>(tree.size())) {
    size_t cells = 0;
    for (const CliqueId child : tree.Children(clique)) {
      if (is_visited[child]) cells += tree[child].message.cells;
    }
    is_visited[clique] =
        cells > 0 || wanted.families || marginals[clique] != 0 || clique == joint_home;
    end = std::max(end, scratch + cells);
  }
}

double Propagation::MemoryBytes(const JunctionTree& tree, const Wanted& wanted) {
  return static_cast<double>(Layout(tree, wanted).end) * sizeof(double);
}

Propagation::Propagation(const JunctionTree& tree, Wanted wanted)
    : tree_(tree),
      wanted_(std::move(wanted)),
      layout_(tree, wanted_),
      values_(Allocate(layout_.end), std::free),
      scales_(tree.size()) {}

bool Propagation::HasLostRange() const {
  return arithmetic_ == Arithmetic::kSum && std::fetestexcept(kLostRange) != 0;
}

double Propagation::LogOf(double value) const {
  return arithmetic_ == Arithmetic::kSum ? std::log(value) : value;
}

double Propagation::Rescale(std::span<double> values) const {
  const double largest = Largest(values);
  if (arithmetic_ != Arithmetic::kSum) {
    for (double& value : values) value -= largest == kLogZero ? 0 : largest;
    return largest;
  }
  // A large table is spared the pass unless it is far off.
  if (values.size() > 256 && largest > 1e-6 && largest < 1e6) return 1;
  if (largest > 0) MultiplyAll(values, 1 / largest);
  return largest;
}

// Returns the logarithm of its scale.
double Propagation::Load(const JunctionTree::Table& table, const Network& network,
                         const Domains& domains) {
  const Factor& source = network.tables[table.index];
  const std::span<double> cells = Cells(table.part.start, table.part.cells);
  size_t loaded = 1;
  const size_t start = domains.Slice(source, axes_, [&](VariableId variable) {
    loaded *= domains.sizes()[variable];
    return tree_.StrideOf(variable, table.home, table.part);
  });
  if (loaded < cells.size()) std::ranges::fill(cells, 0);
  ForEachCell(
      axes_, start, 0,
      [to = cells.data(), from = source.values.data()](size_t i, size_t j) { to[j] = from[i]; });
  if (arithmetic_ != Arithmetic::kSum) {
    for (double& value : cells) value = value > 0 ? std::log(value) : kLogZero;
  }
  return LogOf(Rescale(cells));
}

void Propagation::BeginSweep(CliqueId clique) {
  sweep_.sizes.clear();
  sweep_.inputs.clear();
  sweep_.outputs.clear();
  for (const VariableId variable : tree_.Variables(clique)) {
    sweep_.sizes.push_back(tree_.shape().sizes[variable]);
  }
  const auto add = [&](const Part& part) {
    sweep_.inputs.push_back({&values_[part.start], part.axes});
  };
  for (const uint32_t table : tree_.TablesIn(clique)) add(tree_.tables()[table].part);
  for (const CliqueId child : tree_.Children(clique)) add(tree_[child].message);
}

void Propagation::AddOutput(size_t start, const Part& part) {
  std::ranges::fill(Cells(start, part.cells), arithmetic_ == Arithmetic::kSum ? 0 : kLogZero);
  sweep_.outputs.push_back({&values_[start], part.axes});
}

double Propagation::Collect(const Network& network, const Domains& domains, Context& context) {
  double log_total = 0;
  std::ranges::fill(scales_, Scale());
  for (const JunctionTree::Table& table : tree_.tables()) {
    (table.home.valid() ? scales_[table.home].log_total : log_total) +=
        Load(table, network, domains);
    if (context.ShouldStop(table.part.cells)) return kLogZero;
  }
  for (const CliqueId clique : IdsBelow<CliqueId>(tree_.size())) {
    const auto& [parent, message] = tree_[clique];
    BeginSweep(clique);
    AddOutput(message.start, {kAllButFirst, message.cells});
    sweep_.Run(arithmetic_, context);
    Scale& scale = scales_[clique];
    scale.own = Rescale(Cells(message.start, message.cells));
    scale.log_total += LogOf(scale.own);
    if (context.stopped() || HasLostRange() || scale.log_total == kLogZero) return kLogZero;
    context.RecordStep([&] { return Describe(clique, network); });
    (parent.valid() ? scales_[parent].log_total : log_total) += scale.log_total;
  }
  return log_total;
}

// Turns the clique's message into the one that it gets back, which makes its product sum to 1.
void Propagation::PassDown(CliqueId clique, const double* posterior) {
  const std::span<double> message = Cells(tree_[clique].message.start, tree_[clique].message.cells);
  const double scale = scales_[clique].own;
  if (arithmetic_ == Arithmetic::kSum) return DivideInto(posterior, message, 1 / scale);
  for (double& value : message) {
    if (value != kLogZero) value = *posterior - value - scale;
    ++posterior;
  }
}

void Propagation::Distribute(Context& context) {
  const double one = arithmetic_ == Arithmetic::kSum ? 1 : 0;
  for (size_t i = tree_.size(); i-- > 0 && !context.stopped() && !HasLostRange();) {
    const CliqueId clique(i);
    if (!layout_.is_visited[clique]) continue;
    if (!tree_[clique].parent.valid()) PassDown(clique, &one);
    BeginSweep(clique);
    sweep_.inputs.push_back({&values_[tree_[clique].message.start], kAllButFirst});
    size_t next = layout_.scratch;
    for (const CliqueId child : tree_.Children(clique)) {
      const Part& message = tree_[child].message;
      if (layout_.is_visited[child]) AddOutput(std::exchange(next, next + message.cells), message);
    }
    if (layout_.marginals[clique] != 0) AddOutput(layout_.marginals[clique], {1, sweep_.sizes[0]});
    if (clique == layout_.joint_home) AddOutput(layout_.joint.start, layout_.joint);
    for (const uint32_t table : tree_.TablesIn(clique)) {
      const Part& part = tree_.tables()[table].part;
      if (wanted_.families) AddOutput(layout_.families + part.start, part);
    }
    sweep_.Run(arithmetic_, context);
    const Sweep::Operand* output = sweep_.outputs.data();
    for (const CliqueId child : tree_.Children(clique)) {
      if (layout_.is_visited[child]) PassDown(child, (output++)->values);
    }
  }
}

double Propagation::Run(const Network& network, const Domains& domains, Context& context) {
  static const bool can_detect = ProcessorReportsUnderflow();
  arithmetic_ = can_detect ? Arithmetic::kSum : Arithmetic::kLogSum;
  if (HasLostRange()) std::feclearexcept(kLostRange);
  while (true) {
    const double log_total = Collect(network, domains, context);
    if (log_total != kLogZero) Distribute(context);
    if (context.stopped() || !HasLostRange()) return log_total;
    context.RecordStep(
        [] { return TraceStep{"restart", 0, "on logarithms", "after an underflow"}; });
    arithmetic_ = Arithmetic::kLogSum;
  }
}

}  // namespace lyceum::inference
