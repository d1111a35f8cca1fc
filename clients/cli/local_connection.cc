#include "clients/cli/local_connection.h"

#include "services/core/input_limits.h"
#include "services/core/machine.h"
#include "services/runtime/run_limits.h"
#include "services/runtime/worker_forker.h"

namespace lyceum::cli {
namespace {

class LocalConnection final : public Connection {
 public:
  explicit LocalConnection(std::unique_ptr<WorkerForker> forker = nullptr)
      : forker_(std::move(forker)) {}

  absl::Status Call(Message& request, Message& reply, const EventListener& on_event) override {
    LYCEUM_ASSIGN_OR_RETURN(
        const auto worker,
        forker_ ? forker_->Fork() : WorkerProcess::Start(WorkerProcess::DefaultProgram()));
    const LimitPolicy policy{.default_seconds = 30 * 60,
                             .max_seconds = 1e7,
                             .default_memory_mb = MachineMemoryBytes() / kMebibyte * 3 / 4,
                             .max_memory_mb = 1 << 30,
                             .max_threads = MachineCores()};
    LYCEUM_ASSIGN_OR_RETURN(const v1::RunOptions limits, ResolveLimits(request, policy));
    return worker->Run(
        request, reply,
        {.limits = limits, .wall_seconds = WallClockBackstop(limits), .on_event = on_event});
  }

 private:
  std::unique_ptr<WorkerForker> forker_;
};

}  // namespace

std::unique_ptr<Connection> ConnectLocally() { return std::make_unique<LocalConnection>(); }

absl::StatusOr<std::unique_ptr<Connection>> ConnectLocallyForManyCalls() {
  auto forker = std::make_unique<WorkerForker>(WorkerProcess::DefaultProgram());
  LYCEUM_RETURN_IF_ERROR(forker->Fork().status());  // Ties it to this thread.
  return std::make_unique<LocalConnection>(std::move(forker));
}

}  // namespace lyceum::cli
