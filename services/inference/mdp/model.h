// A Markov decision process. A choice is an action in a state, and a branch is a state that a
// choice may lead to. Every state has a choice. One without branches ends the episode; the
// probabilities of any other add up to 1.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "services/core/jagged_array.h"

namespace lyceum::mdp {

inline constexpr size_t kMaxBranches = size_t{1} << 30;
inline constexpr std::string_view kEndAction = "end";

struct Branch {
  uint32_t target;
  double probability;
};

struct Feature {
  uint32_t index;
  double value;
};

struct Grid {
  static constexpr int32_t kWall = -1;

  size_t columns = 0;
  std::vector<int32_t> cells;  // The state of each, row by row from the top.
};

// Consecutive numbers, for a loop.
class Indices {
 public:
  struct Iterator {
    uint32_t operator*() const { return index; }
    void operator++() { ++index; }
    bool operator!=(Iterator other) const { return index != other.index; }
    uint32_t index;
  };

  Indices(uint32_t first, uint32_t end) : first_(first), end_(end) {}
  Iterator begin() const { return {first_}; }
  Iterator end() const { return {end_}; }
  uint32_t front() const { return first_; }
  uint32_t size() const { return end_ - first_; }

 private:
  uint32_t first_;
  uint32_t end_;
};

// The choice of each state.
using Policy = std::vector<uint32_t>;

struct Model {
  uint32_t size() const { return first_choices.size() - 1; }
  uint32_t choice_count() const { return rewards.size(); }
  Indices States() const { return {0, size()}; }
  Indices Choices(uint32_t state) const { return {first_choices[state], first_choices[state + 1]}; }
  Indices Branches(uint32_t choice) const {
    return {first_branches[choice], first_branches[choice + 1]};
  }
  bool Ends(uint32_t choice) const { return Branches(choice).size() == 0; }
  // Whether the choice can lead to no other state.
  bool Stays(uint32_t state, uint32_t choice) const {
    return Ends(choice) ||
           (Branches(choice).size() == 1 && targets[first_branches[choice]] == state);
  }

  // The value of making a choice, if the states that follow have these values.
  double Backup(uint32_t choice, const double* values) const {
    double expected = 0;
    for (const uint32_t b : Branches(choice)) expected += probabilities[b] * values[targets[b]];
    return rewards[choice] + discount * expected;
  }

  // A model is built state by state. Branches to the same state are merged.
  void AddChoice(uint32_t action, double reward, std::span<Branch> branches);
  void EndState() { first_choices.push_back(choice_count()); }

  double discount = 1;
  bool costs = false;  // The file gave costs, and the rewards are their negatives.
  std::vector<uint32_t> first_choices = {0};
  std::vector<uint32_t> first_branches = {0};
  std::vector<uint32_t> actions;  // For each choice.
  std::vector<double> rewards;    // For each choice: the expected one.
  std::vector<uint32_t> targets;  // For each branch.
  std::vector<double> probabilities;

  std::vector<std::string> state_names;
  std::vector<std::string> action_names;
  std::vector<Branch> start;      // Empty for any state.
  JaggedArray<Feature> features;  // For each state, or for none.
  Grid grid;
  std::vector<std::string> notes;
};

// A reward or value as the file counts it.
inline double AsWritten(const Model& model, double value) {
  return model.costs ? 0 - value : value;
}

}  // namespace lyceum::mdp
