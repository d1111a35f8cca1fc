// An operation is one function, `absl::StatusOr<Reply>(const Request&, Context&)`, that serves a
// method of the API. The server and the worker find it here; nothing else is written per method.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "lyceum/v1/catalog.pb.h"
#include "services/core/options.h"
#include "services/runtime/messages.h"

namespace lyceum {

// An operation's guess at what a request will take. Interactive work shares the server's process,
// so it must poll `FitsInMemory` as well as `ShouldStop`; if it hits either limit, it is run again
// as heavy work.
struct Cost {
  enum class Lane : uint8_t {
    kInteractive,
    kHeavy,
    kHeavyIfFree,  // Rather than wait for a worker, it makes do with the interactive lane.
  };

  Lane lane;
  // Once it has waited this long for an interactive thread, running work is stopped to make room.
  std::optional<double> patience_seconds;
  // The operation keeps what it has parsed in a `SourceCache`, and watches its memory whatever a
  // source unpacks to. Its blobs are then read on demand, and gzip does not make it heavy.
  bool caches_sources = false;
};

inline constexpr double kInteractiveSeconds = 2;

v1::Algorithm ToProto(std::string_view kind, const Description& description);

struct Operation {
  // Not its descriptor: building all of those would take longer than a small job.
  const Message* empty_request;
  // `source_bytes` is the size of all the request's sources, or more.
  std::function<Cost(const Message& request, uint64_t source_bytes)> estimate;
  std::function<absl::Status(const Message& request, Message& reply, Context& context)> run;

  const MethodDescriptor& method() const {
    return UnaryMethodTaking(*empty_request->GetDescriptor());
  }
  // Runs it, and adds the trace and the usage. Running out of memory is an outcome.
  absl::Status Execute(const Message& request, Message& reply, Context::Options options) const;
};

template <typename Request>
Cost AlwaysHeavy(const Request& /*request*/, uint64_t /*source_bytes*/) {
  return {Cost::Lane::kHeavy};
}

template <typename Request>
Cost InteractiveIfSmall(const Request& /*request*/, uint64_t source_bytes) {
  return {source_bytes <= (256 << 10) ? Cost::Lane::kInteractive : Cost::Lane::kHeavy};
}

template <typename Request>
Cost InteractiveAndCached(const Request& /*request*/, uint64_t /*source_bytes*/) {
  return {.lane = Cost::Lane::kInteractive, .caches_sources = true};
}

class Registry {
 public:
  // Serves the method that takes `Request`, and its streaming twin if it has one.
  template <typename Request, typename Function>
  void Add(Function function, Cost (*estimate)(const Request&, uint64_t)) {
    operations_.push_back({&Request::default_instance(),
                           [estimate](const Message& request, uint64_t source_bytes) {
                             return estimate(static_cast<const Request&>(request), source_bytes);
                           },
                           [function = std::move(function)](const Message& request, Message& reply,
                                                            Context& context) {
                             return MoveInto(
                                 reply, function(static_cast<const Request&>(request), context));
                           }});
  }

  // Puts an algorithm in the catalog. The texts must last.
  void Offer(std::string_view kind, const Description& description) {
    offers_.emplace_back(kind, description);
  }

  const std::vector<Operation>& operations() const { return operations_; }
  std::vector<v1::Algorithm> algorithms() const;

 private:
  std::vector<Operation> operations_;
  std::vector<std::pair<std::string_view, Description>> offers_;
};

}  // namespace lyceum
