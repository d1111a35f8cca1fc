// The numbers of a junction tree: one thread's room to run it, as often as it likes.
//
//   const JunctionTree tree(network, WholeShape(network), context);
//   Propagation propagation(tree, {.families = true});
//   Domains domains(network);
//   for (each row) {
//     domains.Observe(row);
//     log_likelihood += propagation.Run(network, domains, context);
//     propagation.AddFamilies(network, domains, 1, counts);
//   }
//
// Only messages are stored, never a clique. A run works on scaled probabilities, and if the
// processor reports that any of them underflowed, it is repeated on logarithms.
#pragma once

#include <cstdlib>
#include <memory>
#include <span>
#include <vector>

#include "services/inference/exact/junction_tree.h"
#include "services/inference/exact/sweep.h"
#include "services/inference/networks/domains.h"

namespace lyceum::inference {

// The posteriors that a run works out. Without any, it only goes up the tree.
struct Wanted {
  std::vector<VariableId> marginals;
  bool joint = false;     // Of the shape's kept variables.
  bool families = false;  // Of each table's variables.
};

class Propagation {
 public:
  // The tree must be feasible, and outlive this.
  Propagation(const JunctionTree& tree, Wanted wanted);

  // What the constructor would allocate.
  static double MemoryBytes(const JunctionTree& tree, const Wanted& wanted);

  // Returns the logarithm of the probability of the evidence. The network may have other numbers
  // than the one that the tree was built from, and no domain is larger than the shape's size. The
  // posteriors below are those of the last run, and need its arguments. They mean nothing if it
  // returned `kLogZero` or the context has stopped.
  double Run(const Network& network, const Domains& domains, Context& context);

  Factor Marginal(const Network& network, const Domains& domains, VariableId variable) const;
  Factor Joint(const Network& network, const Domains& domains) const;
  // Adds `weight` times each family's posterior to `counts`, which is laid out as the tables are.
  void AddFamilies(const Network& network, const Domains& domains, double weight,
                   std::span<Factor> counts);

  // Sets `states` to the most probable ones, and returns the logarithm of their probability.
  double Explain(const Network& network, const Domains& domains, std::vector<uint32_t>& states,
                 Context& context);

 private:
  using Part = JunctionTree::Part;

  // Where the results are in the array that starts with the tree's tables and messages.
  struct Layout {
    Layout(const JunctionTree& tree, const Wanted& wanted);

    size_t families;
    std::vector<size_t> marginals;  // For each clique, of its first variable; 0 if not wanted.
    std::vector<bool> is_visited;   // On the way down.
    CliqueId joint_home;
    Part joint;
    size_t scratch;  // For the posteriors over one clique's children's separators.
    size_t end;
  };

  struct Scale {
    double log_total = 0;  // Of all that the message and its sources were divided by.
    double own = 1;        // What it was divided by, or had taken off its logarithms.
  };

  std::span<double> Cells(size_t start, size_t count) const { return {&values_[start], count}; }
  double Load(const JunctionTree::Table& table, const Network& network, const Domains& domains);
  double Rescale(std::span<double> values) const;
  double LogOf(double value) const;
  void BeginSweep(CliqueId clique);
  void AddOutput(size_t start, const Part& part);
  double Collect(const Network& network, const Domains& domains, Context& context);
  void Distribute(Context& context);
  void PassDown(CliqueId clique, const double* posterior);
  bool HasLostRange() const;
  double ProbabilityAt(size_t place) const;
  Factor Posterior(const Network& network, const Domains& domains, std::vector<VariableId> scope,
                   CliqueId home, const Part& part) const;
  TraceStep Describe(CliqueId clique, const Network& network) const;

  const JunctionTree& tree_;
  Wanted wanted_;
  Layout layout_;
  std::unique_ptr<double[], decltype(&std::free)> values_;  // NOLINT(modernize-avoid-c-arrays)
  std::vector<Scale> scales_;
  Arithmetic arithmetic_ = Arithmetic::kSum;
  Sweep sweep_;
  std::vector<Axis> axes_;
};

}  // namespace lyceum::inference
