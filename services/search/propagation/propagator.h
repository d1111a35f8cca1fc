// The base of the constraints that the network has no part of its own for.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "services/search/propagation/domains.h"

namespace lyceum::csp {

// The least change to a variable that wakes a propagator, and all that it reads of it.
enum class Wake : uint8_t { kOnAnyChange, kOnBounds, kOnFix };

inline Word Reversed(Word bits) {
  bits = __builtin_bswap64(bits);
  bits = (bits & 0x0f0f0f0f0f0f0f0f) << 4 | (bits >> 4 & 0x0f0f0f0f0f0f0f0f);
  bits = (bits & 0x3333333333333333) << 2 | (bits >> 2 & 0x3333333333333333);
  return (bits & 0x5555555555555555) << 1 | (bits >> 1 & 0x5555555555555555);
}

class Propagator {
 public:
  Propagator(Domains& domains, std::vector<View> scope, Wake wake)
      : domains_(domains), scope_(std::move(scope)), wake_(wake) {}
  Propagator(const Propagator&) = delete;
  Propagator& operator=(const Propagator&) = delete;
  virtual ~Propagator() = default;

  // Removes values that are in no solution. It must fail if all are fixed and are no solution. Its
  // own changes wake it again.
  virtual bool Propagate() = 0;
  // Called with the domains as they were just before a change of its own. Adds atoms that hold and
  // that imply `atom`. A variable may have several roles, so it must check which one applies. If it
  // returns false, all that the propagator reads stands as the explanation.
  virtual bool Explain(const Atom& /*atom*/, std::vector<Atom>& /*because*/) { return false; }

  const std::vector<View>& scope() const { return scope_; }
  Wake wake() const { return wake_; }

  // For the network.
  Reason reason;
  int64_t is_asleep = 0;       // It is queued, or has retired.
  size_t cost = 0;             // Roughly, in memory accesses.
  bool is_idempotent = false;  // Its own changes need not wake it.

 protected:
  Value Min(View x) const {
    return x.Outward(x.sign > 0 ? domains_[x.variable].min : domains_[x.variable].max);
  }
  Value Max(View x) const { return -Min(-x); }
  bool IsFixed(View x) const { return domains_[x.variable].is_fixed(); }
  bool Has(View x, Value value) const { return domains_.Has(x.variable, x.Inward(value)); }
  Word Window(View x, Value first) const {
    if (x.sign > 0) return domains_.Window(x.variable, x.Inward(first));
    return Reversed(domains_.Window(x.variable, x.Inward(first + 63)));
  }

  bool Assert(const Atom& atom) { return domains_.Assert(atom, reason); }
  bool SetMin(View x, Value value) { return value <= Min(x) || Assert(x.AtLeast(value)); }
  bool SetMax(View x, Value value) { return SetMin(-x, -value); }
  bool Remove(View x, Value value) { return domains_.Remove(x.variable, x.Inward(value), reason); }
  bool RemoveAll(View x, Value first, Word unwanted) {
    if (x.sign > 0) return domains_.RemoveAll(x.variable, x.Inward(first), unwanted, reason);
    return domains_.RemoveAll(x.variable, x.Inward(first + 63), Reversed(unwanted), reason);
  }
  bool Fail() { return domains_.Fail(reason); }
  // It has nothing more to do on this branch. Always true.
  bool Retire() {
    domains_.Store(is_asleep, 1);
    return true;
  }

  // Holes are compared only over this many values.
  static constexpr Value kMaxScan = 2048;
  // Leaves both with the values that they share.
  bool Equate(View x, View y);
  bool AreDisjoint(View x, View y) const {
    const Value first = std::max(Min(x), Min(y));
    const Value last = std::min(Max(x), Max(y));
    for (Value from = first; from <= last; from += 64) {
      if (from - first > kMaxScan || (Window(x, from) & Window(y, from)) != 0) return false;
    }
    return true;
  }
  bool ExplainEqual(View x, View y, const Atom& atom, std::vector<Atom>& because) const;
  void ExplainDisjoint(View x, View y, std::vector<Atom>& because) const;

  Domains& domains() const { return domains_; }

 private:
  Domains& domains_;
  std::vector<View> scope_;
  Wake wake_;
};

}  // namespace lyceum::csp
