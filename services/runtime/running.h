// What operations take from their context for their replies.
#pragma once

#include <cstdint>
#include <random>

#include "services/core/random.h"
#include "services/runtime/messages.h"

namespace lyceum {

// The request's seed, or else a new one, which the reply should return.
inline uint64_t SeedOrFresh(const Context& context) {
  thread_local Random seeds(uint64_t{std::random_device()()} << 32 | std::random_device()());
  // 53 bits survive a client that reads JSON numbers as doubles.
  return context.seed().value_or(seeds.Next() >> 11);
}

// Solved, unless the context has stopped.
inline v1::Outcome OutcomeSoFar(const Context& context) {
  return context.stopped() ? ToProto(context.stop_reason()) : v1::OUTCOME_SOLVED;
}

}  // namespace lyceum
