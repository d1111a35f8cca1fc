// The addresses that a crawl has seen, with the shortest way to each over the links that it has
// seen.
#pragma once

#include <cstdint>
#include <deque>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "clients/crawler/guide.h"

namespace lyceum::crawler {

class SiteMap {
 public:
  using Id = uint32_t;
  static constexpr Id kStart = 0;

  struct Node {
    Address address;
    Clues link;                 // The first that was seen to lead here.
    std::optional<Clues> page;  // Once it is read.
    double promise = 0;         // Of its best link's look.
    int redirects = 0;          // In a row, that led here.
    bool is_open = false;       // It waits to be fetched.
    bool is_fetched = false;
    bool is_wanted = false;

    Id parent = kStart;
    int clicks = INT32_MAX;
    bool is_redirect = false;
    std::vector<Id> links;
  };

  explicit SiteMap(const Address& start) { nodes_[Intern(start).first].clicks = 0; }

  size_t size() const { return nodes_.size(); }
  Node& operator[](Id id) { return nodes_[id]; }
  const Node& operator[](Id id) const { return nodes_[id]; }

  // And whether it is new. A new one must be connected before anything else is done.
  std::pair<Id, bool> Intern(const Address& address) {
    const auto [entry, is_new] = ids_.emplace(address.Text(), nodes_.size());
    if (is_new) nodes_.push_back({address});
    return {entry->second, is_new};
  }

  // A redirect costs no click.
  void Connect(Id from, Id to) {
    nodes_[from].links.push_back(to);
    std::vector<Id> nearer;
    const auto relax = [&](Id parent, Id child) {
      const int clicks = nodes_[parent].clicks + (nodes_[parent].is_redirect ? 0 : 1);
      if (clicks >= nodes_[child].clicks) return;
      nodes_[child].clicks = clicks;
      nodes_[child].parent = parent;
      nearer.push_back(child);
    };
    relax(from, to);
    for (size_t next = 0; next < nearer.size();) {
      const Id parent = nearer[next++];
      for (const Id child : nodes_[parent].links) relax(parent, child);
    }
  }

  // From the start to the node, without the addresses that only redirect.
  std::vector<Id> PathTo(Id id) const {
    std::vector<Id> path = {id};
    while (id != kStart) {
      id = nodes_[id].parent;
      if (!nodes_[id].is_redirect) path.push_back(id);
    }
    std::ranges::reverse(path);
    return path;
  }

 private:
  std::deque<Node> nodes_;
  absl::flat_hash_map<std::string, Id> ids_;
};

}  // namespace lyceum::crawler
