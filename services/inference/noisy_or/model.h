// A decision network of noisy-OR nodes, whose size is that of its links however many parents a node
// has. A node is on if its leak fires, or a link from a parent that is on. The one decision cuts
// links.
#pragma once

#include <cstdint>
#include <ranges>
#include <vector>

namespace lyceum::inference {

struct NoisyOrModel {
  struct Link {
    uint32_t parent;  // An earlier node.
    double strength;  // The chance that it fires.
  };

  struct Node {
    double leak = 0;
    // How much likelier the evidence is if it is on. Finite, and above zero.
    double likelihood_ratio = 1;
    double loss = 0;  // If it is on.
    uint32_t links_end = 0;
  };

  struct Action {
    double cost = 0;
    std::vector<uint32_t> cuts;  // Links.
  };

  uint32_t Add(Node node) {
    node.links_end = links.size();
    nodes.push_back(node);
    return nodes.size() - 1;
  }
  // Into the last node.
  uint32_t AddLink(uint32_t parent, double strength) {
    links.push_back({parent, strength});
    return nodes.back().links_end++;
  }
  auto LinksOf(size_t node) const {
    return std::views::iota(node == 0 ? 0 : nodes[node - 1].links_end, nodes[node].links_end);
  }

  std::vector<Node> nodes;
  std::vector<Link> links;
  std::vector<Action> actions;  // Two or more.
  // This many nodes come before the decision, and have no link that is cut. Each is a cause, which
  // has no parents; a gate, which is a plain OR of causes; or an effect, which has no child among
  // them. Only effects have evidence.
  uint32_t past = 0;
  std::vector<uint32_t> watched;  // Those whose chances are wanted, with all that have a loss.
};

struct Appraisal {
  struct Prospect {
    double utility = 0;           // Expected: minus the cost and the losses.
    std::vector<double> chances;  // Of the watched nodes.
    // Standard errors: of the utility, and of its difference from the best action's.
    double error = 0;
    double margin_error = 0;
  };

  std::vector<Prospect> prospects;  // For each action.
  uint64_t samples = 0;             // Zero if it is exact.
};

}  // namespace lyceum::inference
