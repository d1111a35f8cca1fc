// A Context is what one request may spend, and where it reports. Every loop that can run long
// polls it. Stopping is sticky: a loop that sees it returns whatever it has, and its caller checks
// `stopped()` before trusting the result. A Context belongs to the thread that made it.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "services/core/outcome.h"
#include "services/core/trace.h"

namespace lyceum {

using Clock = std::chrono::steady_clock;

inline double SecondsSince(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

inline Clock::duration Seconds(double seconds) {
  return std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(seconds));
}

struct Progress {
  std::string phase;
  std::vector<std::pair<std::string, double>> figures;
};

// The bytes that have a SHA-256.
using BlobReader = std::function<absl::StatusOr<std::string>(const std::string& sha256)>;

class Context {
 public:
  struct Options {
    Clock::time_point deadline = Clock::time_point::max();
    double cpu_seconds = std::numeric_limits<double>::infinity();
    uint64_t memory_bytes = std::numeric_limits<uint64_t>::max();
    uint64_t work = std::numeric_limits<uint64_t>::max();  // Nodes, epochs or samples.
    std::optional<uint64_t> seed;
    uint32_t threads = 1;
    bool trace = false;
    const std::atomic<bool>* cancelled = nullptr;  // Must outlive the Context.
    std::function<void(const Progress&)> on_progress;
    std::function<void(std::string)> on_draft;
    Clock::time_point arrival = Clock::now();  // Of the request, before any waiting.
    // A second deadline, which others may move: when a waiting request needs this thread.
    const std::atomic<Clock::time_point>* yield_at = nullptr;
    BlobReader read_blob;  // Set if the request's sources may still be hashes.
  };

  Context() : Context(Options()) {}
  explicit Context(Options options);

  // `effort` is roughly the number of memory accesses since the last call; clocks are read only
  // once enough has added up.
  bool ShouldStop(size_t effort = 1) {
    effort_until_check_ -= static_cast<int64_t>(effort);
    return effort_until_check_ < 0 && CheckLimits();
  }

  // Takes one unit from the work budget. False, and stopped, if there is none left.
  bool SpendWork() {
    if (work_done_ == options_.work) return Stop(Outcome::kGaveUp);
    ++work_done_;
    return true;
  }

  // For work that may share a process with other requests, where the system cannot limit it.
  // False, and stopped, if `bytes` exceeds the memory limit.
  bool FitsInMemory(uint64_t bytes) {
    return bytes <= options_.memory_bytes || Stop(Outcome::kOutOfMemory);
  }

  bool stopped() const { return stopped_; }
  Outcome stop_reason() const { return stop_reason_; }
  // All that was passed to `ShouldStop`: a clock that is the same on any machine.
  uint64_t effort() const { return static_cast<uint64_t>(effort_at_check_ - effort_until_check_); }
  uint64_t work_left() const { return options_.work - work_done_; }
  uint64_t memory_bytes() const { return options_.memory_bytes; }
  Clock::time_point arrival() const { return options_.arrival; }
  bool wants_trace() const { return options_.trace; }
  uint32_t threads() const { return options_.threads; }
  std::optional<uint64_t> seed() const { return options_.seed; }
  const BlobReader& blob_reader() const { return options_.read_blob; }
  double CpuSeconds() const;

  // `describe` returns a Progress. It runs at most ten times a second, and only for a listener.
  template <typename Describe>
  void ReportProgress(Describe describe) {
    if (std::exchange(progress_due_, false)) options_.on_progress(describe());
  }

  // A draft is the reply as it stands so far, serialized.
  bool wants_drafts() const { return options_.on_draft != nullptr; }
  void ReportDraft(std::string reply) const { options_.on_draft(std::move(reply)); }

  // `describe` returns a TraceStep. It runs only while a trace is wanted and has room.
  template <typename Describe>
  void RecordStep(Describe describe) {
    if (options_.trace) [[unlikely]] {
      Record(describe());
    }
  }

  const Trace& trace() const { return trace_; }

 private:
  bool CheckLimits();
  bool Stop(Outcome reason);  // Always false, for use in a return statement.
  void Record(TraceStep step);

  Options options_;
  Clock::time_point start_;
  Clock::time_point next_progress_;
  double cpu_at_start_;
  int64_t effort_until_check_ = 0;
  int64_t effort_at_check_ = 0;
  uint64_t work_done_ = 0;
  bool progress_due_ = false;
  bool stopped_ = false;
  Outcome stop_reason_ = Outcome::kGaveUp;
  Trace trace_;
};

}  // namespace lyceum
