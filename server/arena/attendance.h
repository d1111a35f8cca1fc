#pragma once

#include <optional>

#include "lyceum/v1/arena.pb.h"
#include "server/route.h"

namespace lyceum::server {

// The call, if any, through which an entrant hears of a tournament.
class Attendance {
 public:
  // Ends the one before.
  void Begin(OpenCall call) {
    End(Error(absl::StatusCode::kFailedPrecondition, "REPLACED",
              "this entrant has connected again elsewhere; was it started twice?"));
    call_ = std::move(call);
  }

  // Returns whether anyone was there to hear it. A call that is no stream hears only of a turn.
  bool Tell(const v1::Notice& notice) {
    EndIfGone();
    if (!call_) return false;
    if (call_->send != nullptr) {
      call_->send(notice);
    } else if (notice.has_turn()) {
      End(absl::OkStatus(), &notice);
    }
    return true;
  }

  void EndIfGone() {
    if (const absl::Status status = call_ ? call_->check() : absl::OkStatus(); !status.ok())
      End(status);
  }

  void End(const absl::Status& status, const v1::Notice* last = nullptr) {
    if (const std::optional<OpenCall> call = std::exchange(call_, std::nullopt))
      call->end(status, last);
  }

 private:
  std::optional<OpenCall> call_;
};

}  // namespace lyceum::server
