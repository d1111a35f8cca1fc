#include "server/dispatcher.h"

#include <fmt/core.h>

#include <algorithm>

#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "server/log.h"
#include "services/core/input_limits.h"
#include "services/runtime/interactive_limits.h"
#include "services/runtime/source.h"

namespace lyceum::server {
namespace {

// They mostly wait, and those that wait together share a commit.
constexpr uint32_t kStoreThreads = 16;
constexpr uint64_t kMaxWaitingBytes = 256 * kMebibyte;
// Work stops this long before a deadline, so that its reply still arrives.
constexpr double kReplyMarginSeconds = 0.02;

Lane::Options LaneOptions(uint32_t threads, const Config& config) {
  return {.threads = threads,
          .max_waiting = config.queue_size,
          .max_waiting_bytes = kMaxWaitingBytes,
          .memory_bytes = config.limits.max_memory_mb * kMebibyte};
}

// What the method sends for a reply or for progress; null if it has no place for that.
MessagePtr EventWith(const MethodDescriptor& method, const Message& part) {
  MessagePtr event = NewMessage(*method.output_type());
  if (part.GetDescriptor() == method.output_type()) {
    event->CopyFrom(part);
  } else if (!SetPart(*event, part)) {
    event.reset();
  }
  return event;
}

// The size of all the request's sources, or more. Asking the store would take too long here.
uint64_t SourceBytes(Message& request) {
  uint64_t bytes = 0;
  for (const v1::Source* source : SourcesOf(request))
    bytes +=
        source->has_stored() || source->has_sha256() ? kMaxSourceBytes : BytesOf(*source).size();
  return bytes;
}

// So that nobody but an admin can fill a lane's queue alone.
double ShareOfQueue(v1::Role role) {
  if (role == v1::ROLE_ADMIN) return 1;
  return role == v1::ROLE_STAFF ? 0.5 : 0.05;
}

// "game" for "GameService" and for "games".
std::string ShortName(const std::string& service) {
  const std::string name =
      absl::StrReplaceAll(absl::AsciiStrToLower(service), {{"-", ""}, {"service", ""}});
  return std::string(absl::StripSuffix(name, "s"));
}

absl::Status Cancelled() {
  return Error(absl::StatusCode::kCancelled, "CANCELLED", "the call was cancelled");
}

}  // namespace

struct Dispatcher::Call {
  const Route& route;
  Exchange exchange;
  uint64_t id;
  Clock::time_point arrival = Clock::now();
  Caller caller;
  MessagePtr request;
  MessagePtr reply;
  size_t request_bytes = 0;
  v1::RunOptions limits;
  bool caches_sources = false;
  std::atomic<bool> cancelled = false;

  double WallSeconds() const {
    const double left = std::chrono::duration<double>(exchange.deadline - Clock::now()).count();
    return std::min(WallClockBackstop(limits), left - kReplyMarginSeconds);
  }

  // Empty unless the method streams.
  EventListener Listener() const {
    if (!route.method->server_streaming()) return nullptr;
    return [this](const Message& part) {
      if (const MessagePtr event = EventWith(*route.method, part)) exchange.on_event(*event);
    };
  }
};

Dispatcher::Dispatcher(const Config& config, Gate& gate, Database& database, const Blobs& blobs,
                       Metrics& metrics)
    : policy_(config.limits),
      gate_(gate),
      database_(database),
      blobs_(blobs),
      metrics_(metrics),
      workers_(LaneOptions(config.workers, config), metrics.ForLane("heavy")),
      store_(LaneOptions(kStoreThreads, config), metrics.ForLane("store")),
      interactive_(LaneOptions(config.interactive_threads, config),
                   metrics.ForLane("interactive")) {}

void Dispatcher::AddOperations(const Registry& registry) {
  for (const Operation& operation : registry.operations())
    AddRoutes({&operation.method(), v1::ROLE_STUDENT, &operation});
}

absl::StatusOr<const google::protobuf::ServiceDescriptor*> Dispatcher::FindService(
    const std::string& name) const {
  std::set<std::string> known;
  for (const Route& route : routes_) {
    if (route.operation == nullptr) continue;
    const std::string short_name = ShortName(route.method->service()->name());
    if (short_name == ShortName(name)) return route.method->service();
    known.insert(short_name);
  }
  return UnknownName("service", name, std::vector<std::string_view>(known.begin(), known.end()));
}

void Dispatcher::AddRoutes(Route route) {
  routes_.push_back(route);
  route.method = StreamingTwin(*route.method);
  if (route.method != nullptr) routes_.push_back(std::move(route));
}

std::shared_ptr<Dispatcher::Call> Dispatcher::Start(const Route& route, Exchange exchange) {
  auto call = std::make_shared<Call>(route, std::move(exchange), ++calls_started_);
  if (const absl::Status status = Admit(call); !status.ok()) Finish(*call, status);
  return call;
}

void Dispatcher::Cancel(Call& call) {
  call.cancelled = true;
  for (Lane* const lane : {&interactive_, &store_, &workers_.lane()}) {
    if (lane->Withdraw(call.caller.name, call.id)) return Finish(call, Cancelled());
  }
}

const Route* Dispatcher::RouteTaking(const Message& request) const {
  const auto route = std::ranges::find(routes_, request.GetDescriptor(),
                                       [](const Route& each) { return each.method->input_type(); });
  return route == routes_.end() ? nullptr : &*route;
}

absl::StatusOr<v1::RunOptions> Dispatcher::AdmitJob(const Caller& caller, Message& request) const {
  const Route* const route = RouteTaking(request);
  if (route == nullptr || route->operation == nullptr ||
      FieldOfType(request, v1::RunOptions::descriptor()) == nullptr)
    return BadInput("NOT_A_JOB",
                    fmt::format("a {} cannot be run as a job", request.GetDescriptor()->name()));
  LYCEUM_RETURN_IF_ERROR(CheckRole(caller, route->least_role));
  return AdmitWork(caller, *route, request);
}

absl::StatusOr<Caller> Dispatcher::Authorize(const Call& call) const {
  const MethodDescriptor* const served = call.exchange.on_behalf_of;
  return gate_.Authorize(call.exchange.authorization,
                         served != nullptr ? *served : *call.route.method, call.route.least_role);
}

absl::Status Dispatcher::Admit(const std::shared_ptr<Call>& call) {
  const Route& route = call->route;
  LYCEUM_ASSIGN_OR_RETURN(call->caller, Authorize(*call));
  LYCEUM_RETURN_IF_ERROR(gate_.CountCall(call->caller));
  call->request = NewMessage(*route.method->input_type());
  call->reply = NewMessage(*UnaryMethodTaking(*route.method->input_type()).output_type());
  call->request_bytes = call->exchange.request.size();
  if (!call->request->ParseFromString(std::exchange(call->exchange.request, {}))) {
    return BadInput(
        "MALFORMED_REQUEST",
        "the request cannot be decoded; a file that is not UTF-8 goes in 'data', not in 'text'");
  }
  if (route.waiting_handler) {
    route.waiting_handler(call->caller, *call->request, Open(call));
    return absl::OkStatus();
  }
  if (route.handler) {
    return store_.Submit(
        {.id = call->id,
         .user = call->caller.name,
         .waiting_bytes = call->request_bytes,
         .run =
             [this, call] {
               Finish(*call, call->route.handler(call->caller, *call->request, *call->reply));
             },
         .share = ShareOfQueue(call->caller.role)});
  }
  LYCEUM_ASSIGN_OR_RETURN(call->limits, AdmitWork(call->caller, route, *call->request));
  return Enqueue(call, route.operation->estimate(*call->request, SourceBytes(*call->request)));
}

absl::StatusOr<v1::RunOptions> Dispatcher::AdmitWork(const Caller& caller, const Route& route,
                                                     Message& request) const {
  LimitPolicy policy = policy_;
  if (const v1::Key* const key = caller.key.get()) {
    LYCEUM_RETURN_IF_ERROR(CheckKeyRequest(request));
    policy.max_seconds = std::min<double>(policy.max_seconds, key->time_limit_seconds());
    policy.max_threads = 1;
  }
  LYCEUM_RETURN_IF_ERROR(gate_.AdmitWork(caller.name, *route.method));
  return ResolveLimits(request, policy);
}

OpenCall Dispatcher::Open(const std::shared_ptr<Call>& call) {
  return {
      .check = [this, call] { return call->cancelled ? Cancelled() : Authorize(*call).status(); },
      .send = call->Listener(),
      .end =
          [this, call](const absl::Status& status, const Message* reply) {
            if (reply != nullptr) call->reply->CopyFrom(*reply);
            Finish(*call, status);
          }};
}

absl::Status Dispatcher::Enqueue(const std::shared_ptr<Call>& call, Cost cost) {
  Lane::Task task{.id = call->id,
                  .user = call->caller.name,
                  .waiting_bytes = call->request_bytes,
                  .share = ShareOfQueue(call->caller.role)};
  const uint64_t memory_bytes = call->limits.memory_limit_mb() * kMebibyte;
  // Only heavy work is stored, since no move may wait for a disk.
  if (FieldOfType(*call->reply, v1::Artifact::descriptor()) != nullptr)
    cost.lane = Cost::Lane::kHeavy;
  if (cost.lane == Cost::Lane::kInteractive ||
      (cost.lane == Cost::Lane::kHeavyIfFree && !workers_.lane().HasRoomFor(memory_bytes))) {
    if (cost.patience_seconds) task.due = call->arrival + Seconds(*cost.patience_seconds);
    call->caches_sources = cost.caches_sources;
    task.run = [this, call] { RunInteractive(call); };
    return interactive_.Submit(std::move(task));
  }
  task.memory_bytes = memory_bytes;
  task.run = [this, call] { Finish(*call, RunHeavy(*call)); };
  return workers_.lane().Submit(std::move(task));
}

Context::Options Dispatcher::InteractiveOptions(const Call& call) const {
  Context::Options options =
      ContextOptions(call.limits, std::min(call.WallSeconds(), kInteractiveSeconds));
  options.memory_bytes = std::min(options.memory_bytes, kInteractiveBytes);
  options.cancelled = &call.cancelled;
  options.arrival = call.arrival;
  options.yield_at = &interactive_.first_due();
  // Enough of a larger blob to show that it does not fit.
  options.read_blob = [this, &call, most = options.memory_bytes + 1](const std::string& sha256) {
    return Blobs::Read(database_, call.caller.name, sha256, most);
  };
  if (const EventListener listener = call.Listener()) {
    options.on_progress = [listener](const Progress& progress) { listener(ToProto(progress)); };
    options.on_draft = [listener, &call](const std::string& bytes) {
      const MessagePtr draft(call.reply->New());
      if (draft->ParseFromString(bytes)) listener(*draft);
    };
  }
  return options;
}

void Dispatcher::RunInteractive(const std::shared_ptr<Call>& call) {
  const Route& route = call->route;
  absl::Status status = ResolveSources(database_, call->caller.name, *call->request);
  if (status.ok() && !call->caches_sources)
    status = FillInSources(database_, call->caller.name, *call->request);
  if (!status.ok()) return Finish(*call, status);
  // A gzipped file says nothing of how large it really is.
  const auto is_gzipped = [](const v1::Source* source) { return IsGzipped(source->data()); };
  if (call->caches_sources || std::ranges::none_of(SourcesOf(*call->request), is_gzipped)) {
    const Context stopwatch{Context::Options()};
    status = route.operation->Execute(*call->request, *call->reply, InteractiveOptions(*call));
    gate_.meter().Record(call->caller.name, {.cpu_seconds = stopwatch.CpuSeconds()});
    if (!status.ok() || !OutgrewLane(*call)) return Finish(*call, status);
  }
  status = Enqueue(call, {Cost::Lane::kHeavy});
  if (!status.ok()) Finish(*call, status);
}

// Whether it was the lane's limit that stopped the work, and not the caller's.
bool Dispatcher::OutgrewLane(const Call& call) {
  const v1::Outcome outcome = OutcomeOf(*call.reply);
  if (outcome == v1::OUTCOME_OUT_OF_MEMORY)
    return call.limits.memory_limit_mb() * kMebibyte > kInteractiveBytes;
  return outcome == v1::OUTCOME_OUT_OF_TIME &&
         call.limits.time_limit_seconds() > kInteractiveSeconds && call.WallSeconds() > 0;
}

// Of two calls that add to one model, the later starts again from the earlier one's result.
absl::Status Dispatcher::RunHeavy(Call& call) {
  constexpr int kMostAttempts = 50;
  NewestSources newest(*call.request);
  for (int attempts = 1;; ++attempts) {
    absl::Status status = RunInWorker(call, newest);
    if (!absl::IsAborted(status) || attempts == kMostAttempts) return status;
    call.reply->Clear();
  }
}

absl::Status Dispatcher::RunInWorker(Call& call, NewestSources& newest) {
  const std::string& owner = call.caller.name;
  LYCEUM_RETURN_IF_ERROR(gate_.AdmitWork(owner, *call.route.method));
  LYCEUM_RETURN_IF_ERROR(newest.Resolve(database_, owner));
  LYCEUM_RETURN_IF_ERROR(FillInSources(database_, owner, *call.request));
  const Clock::time_point start = Clock::now();
  const absl::Status status = workers_.Run(*call.request, *call.reply,
                                           {.limits = call.limits,
                                            .wall_seconds = call.WallSeconds(),
                                            .arrival = call.arrival,
                                            .is_cancelled = [&] { return call.cancelled.load(); },
                                            .on_event = call.Listener()});
  gate_.meter().Record(owner, {.cpu_seconds = WorkerCpuSeconds(*call.reply, call.limits, start)});
  LYCEUM_RETURN_IF_ERROR(status);
  auto* const artifact = PresentPart<v1::Artifact>(*call.reply);
  if (artifact == nullptr) return absl::OkStatus();
  // What a caller has walked away from must not become the newest version of a name.
  if (call.cancelled) return Cancelled();
  return database_.Write([&](Transaction& transaction) -> absl::Status {
    LYCEUM_RETURN_IF_ERROR(newest.CheckUnchanged(transaction, owner, artifact->stored().name()));
    return CommitArtifact(transaction, blobs_, owner, *artifact);
  });
}

void Dispatcher::Finish(Call& call, const absl::Status& status) {
  const MethodDescriptor& method = *call.route.method;
  const v1::Outcome outcome = status.ok() && call.route.operation != nullptr
                                  ? OutcomeOf(*call.reply)
                                  : v1::OUTCOME_UNSPECIFIED;
  const std::string outcome_name = outcome == v1::OUTCOME_UNSPECIFIED ? "" : InWords(outcome);
  const double seconds = SecondsSince(call.arrival);
  const bool is_our_fault = status.code() == absl::StatusCode::kInternal;
  metrics_.RecordCall(method.full_name(), status, outcome_name, seconds);
  Log(is_our_fault ? Level::kError : Level::kInfo, "call",
      {{"method", method.full_name()},
       {"user", call.caller.name},
       {"status", ReasonOf(status)},
       {"outcome", outcome_name},
       {"ms", fmt::format("{:.2f}", seconds * 1000)},
       {"error", is_our_fault ? MessageOf(status) : ""}});
  const MessagePtr last = status.ok() && method.server_streaming() ? EventWith(method, *call.reply)
                                                                   : std::move(call.reply);
  if (!call.route.waiting_handler) call.request.reset();  // That handler may still have it.
  call.exchange.on_done(status, last.get());
}

}  // namespace lyceum::server
