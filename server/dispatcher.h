// Every call, whatever carried it here, passes the same steps: token, limits, lane, metrics, log.
#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "server/auth/tokens.h"
#include "server/config.h"
#include "server/scheduler/lane.h"
#include "server/scheduler/spare_workers.h"
#include "server/store/artifacts.h"

namespace lyceum::server {

// A method that needs the server's state. It is short, and runs in the interactive lane.
using Handler = std::function<absl::Status(const Caller&, const Message& request, Message& reply)>;

struct Route {
  const MethodDescriptor* method;
  Role least_role;
  const Operation* operation;  // Or else there is a handler.
  Handler handler;
};

// What a transport hands over. Its functions are called from any thread, one at a time.
struct Exchange {
  std::string authorization;
  std::string request;  // Serialized.
  Clock::time_point deadline = Clock::time_point::max();
  // Each message of a stream but the last. It may be dropped if the client is slow.
  std::function<void(const Message&)> on_event;
  // Exactly once, and last. The message is set if the status is OK.
  std::function<void(const absl::Status&, const Message*)> on_done;
};

class Dispatcher {
 public:
  struct Call;

  Dispatcher(const Config& config, const Tokens& tokens, Artifacts& artifacts, Metrics& metrics);

  // Routes are added before any call starts.
  void AddOperations(const Registry& registry);
  // `function` takes the caller's name and a `Request`, and returns a StatusOr of the reply.
  template <typename Request, typename Function>
  void AddHandler(Function function, Role least_role = Role::kUser) {
    routes_.push_back({&UnaryMethodTaking(*Request::descriptor()), least_role, nullptr,
                       [function](const Caller& caller, const Message& request, Message& reply) {
                         return MoveInto(
                             reply, function(caller.name, static_cast<const Request&>(request)));
                       }});
  }
  const std::vector<Route>& routes() const { return routes_; }

  absl::Status StartWorkers() { return spare_workers_.Refill(); }

  // Neither blocks. A cancelled call still ends with `on_done`.
  std::shared_ptr<Call> Start(const Route& route, Exchange exchange);
  void Cancel(Call& call);
  // From then on heavy work is stopped, and answers with what it has.
  void CloseAt(Clock::time_point time) { closing_time_ = time; }

 private:
  absl::Status Admit(const std::shared_ptr<Call>& call);
  absl::Status Enqueue(const std::shared_ptr<Call>& call, Cost cost);
  Context::Options InteractiveOptions(const Call& call) const;
  void RunInteractive(const std::shared_ptr<Call>& call);
  static bool OutgrewLane(const Call& call);
  void RunHeavy(Call& call);
  void Finish(Call& call, absl::Status status);

  LimitPolicy policy_;
  const Tokens& tokens_;
  Artifacts& artifacts_;
  Metrics& metrics_;
  std::vector<Route> routes_;
  std::atomic<uint64_t> calls_started_ = 0;
  std::atomic<Clock::time_point> closing_time_ = Clock::time_point::max();
  SpareWorkers spare_workers_;
  Lane heavy_;
  Lane interactive_;  // Ends first, because it hands calls on to the other.
};

}  // namespace lyceum::server
