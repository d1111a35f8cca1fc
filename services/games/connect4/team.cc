#include "services/games/connect4/team.h"

#include <system_error>
#include <tuple>

namespace lyceum::games::connect4 {

Team::Team(ProofTables& tables, uint32_t helpers)
    : tables_(tables), start_(helpers + 1), finish_(helpers + 1) {
  constexpr size_t kBusySlots = 1 << 12;
  tables_.busy = std::vector<std::atomic<uint64_t>>(kBusySlots);
  helpers_.reserve(helpers);
  for (uint32_t i = 0; i < helpers; ++i) {
    try {
      helpers_.emplace_back([this] { Help(); });
    } catch (const std::system_error&) {  // Under a tight limit, make do with fewer.
      start_.arrive_and_drop();
      finish_.arrive_and_drop();
    }
  }
}

Team::~Team() {
  root_ = nullptr;
  std::ignore = start_.arrive();
}

Finding Team::Prove(Prover& leader, const Node& root, int target, uint64_t max_nodes) {
  root_ = &root;
  target_ = target;
  finding_ = Finding::kOpen;
  std::ignore = start_.arrive();
  TakePart(leader, max_nodes);
  finish_.arrive_and_wait();
  tables_.should_stop = false;
  return finding_;
}

void Team::Help() {
  Prover prover(tables_, nullptr);
  for (start_.arrive_and_wait(); root_ != nullptr; start_.arrive_and_wait()) {
    TakePart(prover, UINT64_MAX);
    std::ignore = finish_.arrive();
  }
}

void Team::TakePart(Prover& prover, uint64_t max_nodes) {
  const Finding finding = prover.Prove(*root_, target_, max_nodes);
  if (finding != Finding::kOpen) finding_ = finding;
  tables_.should_stop = true;
}

}  // namespace lyceum::games::connect4
