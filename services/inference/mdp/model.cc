#include "services/inference/mdp/model.h"

namespace lyceum::mdp {

void Model::AddChoice(uint32_t action, double reward, std::span<Branch> branches) {
  std::ranges::sort(branches, {}, &Branch::target);
  for (const Branch& branch : branches) {
    if (branch.probability == 0) continue;
    if (targets.size() > first_branches.back() && targets.back() == branch.target) {
      probabilities.back() += branch.probability;
    } else {
      targets.push_back(branch.target);
      probabilities.push_back(branch.probability);
    }
  }
  actions.push_back(action);
  rewards.push_back(costs ? -reward : reward);
  first_branches.push_back(targets.size());
}

}  // namespace lyceum::mdp
