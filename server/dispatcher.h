// Every call, whatever carried it here, passes the same steps: token, quotas, limits, lane,
// metrics, log.
#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "server/auth/gate.h"
#include "server/config.h"
#include "server/route.h"
#include "server/scheduler/worker_pool.h"
#include "server/store/artifacts.h"
#include "server/store/blobs.h"

namespace lyceum::server {

// What a transport hands over. Its functions are called from any thread, one at a time.
struct Exchange {
  std::string authorization;
  // For a call that the server makes in serving another method: a key must be good for that one.
  const MethodDescriptor* on_behalf_of = nullptr;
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

  Dispatcher(const Config& config, Gate& gate, Database& database, const Blobs& blobs,
             Metrics& metrics);

  // Routes are added before any call starts.
  void AddOperations(const Registry& registry);
  // `function` takes a `Caller` and a `Request`, and returns a StatusOr of the reply.
  template <typename Request, typename Function>
  void AddHandler(const Function& function, v1::Role least_role = v1::ROLE_STUDENT) {
    AddRoutes({.method = &UnaryMethodTaking(*Request::descriptor()),
               .least_role = least_role,
               .handler = [function](const Caller& caller, const Message& request, Message& reply) {
                 return MoveInto(reply, function(caller, static_cast<const Request&>(request)));
               }});
  }
  // `function` takes a `Caller`, a `Request` and an `OpenCall`.
  template <typename Request, typename Function>
  void AddWaitingHandler(Function function, v1::Role least_role = v1::ROLE_STUDENT) {
    AddRoutes({.method = &UnaryMethodTaking(*Request::descriptor()),
               .least_role = least_role,
               .waiting_handler = [function](const Caller& caller, const Message& request,
                                             OpenCall call) {
                 function(caller, static_cast<const Request&>(request), std::move(call));
               }});
  }
  const std::vector<Route>& routes() const { return routes_; }
  // The unary one, or null.
  const Route* RouteTaking(const Message& request) const;

  // A service of operations, by its name or one such as "games".
  absl::StatusOr<const google::protobuf::ServiceDescriptor*> FindService(
      const std::string& name) const;

  WorkerPool& workers() { return workers_; }

  // Neither blocks. A cancelled call still ends with `on_done`.
  std::shared_ptr<Call> Start(const Route& route, Exchange exchange);
  void Cancel(Call& call);

  // The checks that a call with this request would pass. Returns its limits.
  absl::StatusOr<v1::RunOptions> AdmitJob(const Caller& caller, Message& request) const;

 private:
  // Also one for the method's streaming twin.
  void AddRoutes(Route route);
  absl::StatusOr<Caller> Authorize(const Call& call) const;
  absl::StatusOr<v1::RunOptions> AdmitWork(const Caller& caller, const Route& route,
                                           Message& request) const;
  absl::Status Admit(const std::shared_ptr<Call>& call);
  OpenCall Open(const std::shared_ptr<Call>& call);
  absl::Status Enqueue(const std::shared_ptr<Call>& call, Cost cost);
  Context::Options InteractiveOptions(const Call& call) const;
  void RunInteractive(const std::shared_ptr<Call>& call);
  static bool OutgrewLane(const Call& call);
  absl::Status RunHeavy(Call& call);
  absl::Status RunInWorker(Call& call, NewestSources& newest);
  void Finish(Call& call, const absl::Status& status);

  LimitPolicy policy_;
  Gate& gate_;
  Database& database_;
  const Blobs& blobs_;
  Metrics& metrics_;
  std::vector<Route> routes_;
  std::atomic<uint64_t> calls_started_ = 0;
  WorkerPool workers_;
  Lane store_;        // For handlers, so that no move waits for a disk.
  Lane interactive_;  // Ends first, because it hands calls on to the workers.
};

}  // namespace lyceum::server
