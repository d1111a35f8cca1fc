// What serves a method: an operation, which needs no state, or a handler.
#pragma once

#include <functional>

#include "server/auth/accounts.h"
#include "services/runtime/registry.h"

namespace lyceum::server {

// A call that goes on after its handler has returned. For one thread at a time.
struct OpenCall {
  // An error once its client has gone, or may no longer make it.
  std::function<absl::Status()> check;
  // Each message but the last. Empty unless the method streams.
  std::function<void(const Message&)> send;
  // Exactly once, and last. There is a reply if the status is OK.
  std::function<void(const absl::Status&, const Message* reply)> end;
};

// It is short, but may wait for the store.
using Handler = std::function<absl::Status(const Caller&, const Message& request, Message& reply)>;
// It waits for nothing.
using WaitingHandler = std::function<void(const Caller&, const Message& request, OpenCall)>;

struct Route {
  const MethodDescriptor* method;
  v1::Role least_role;
  // One of these.
  const Operation* operation = nullptr;
  Handler handler;
  WaitingHandler waiting_handler;

  bool is_public() const { return least_role == kAnyone; }
};

}  // namespace lyceum::server
