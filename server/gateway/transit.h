// Counts the bytes that wait for slow clients, in either direction, so that they stay bounded for
// each account and in all. For one thread.
#pragma once

#include <map>
#include <memory>
#include <string>

#include "services/core/errors.h"

namespace lyceum::server {

class Transit {
 public:
  // A body up to this size is always taken; the limit on connections bounds those.
  static constexpr size_t kFreeBytes = 64 << 10;

  // Whether the account may start a request with such a body.
  absl::Status Admit(const std::string& account, size_t body_bytes) const;
  // They count until the result is destroyed.
  [[nodiscard]] std::shared_ptr<void> Hold(const std::string& account, size_t bytes);

 private:
  std::map<std::string, size_t> held_;
  size_t total_ = 0;
};

}  // namespace lyceum::server
