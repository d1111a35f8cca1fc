// What has been made from sources, such as loaded models, kept by the hash of their bytes. Those
// that have gone unused for longest are dropped to stay within a memory bound. Thread-safe.
#pragma once

#include <list>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>

#include "absl/container/flat_hash_map.h"
#include "services/runtime/sha256.h"
#include "services/runtime/source.h"

namespace lyceum {

// `Value::MemoryBytes()` is read whenever a value is used, so it may grow.
template <typename Value>
class SourceCache {
 public:
  using Shared = std::shared_ptr<const Value>;

  explicit SourceCache(uint64_t max_bytes) : max_bytes_(max_bytes) {}

  // `make` turns a SourceText into a StatusOr of a `Shared`, which must not depend on the source's
  // name. The result is null if the context has stopped.
  template <typename Make>
  absl::StatusOr<Shared> Get(const v1::Source& source, std::string_view role, Context& context,
                             Make make) {
    const std::string key = source.has_sha256() ? source.sha256() : Sha256(BytesOf(source));
    if (Shared kept = Find(key)) return kept;
    LYCEUM_ASSIGN_OR_RETURN(const SourceText text, LoadSource(source, role, context));
    if (context.stopped()) return nullptr;
    absl::StatusOr<Shared> made = make(text);
    if (context.stopped()) return nullptr;
    if (made.ok()) Keep(key, *made);
    return made;
  }

 private:
  struct Entry {
    std::string key;
    Shared value;
    uint64_t bytes = 0;
  };
  using Place = typename std::list<Entry>::iterator;

  Shared Find(const std::string& key) {
    const std::lock_guard lock(mutex_);
    const auto found = places_.find(key);
    if (found == places_.end()) return nullptr;
    Shared value = found->second->value;
    Touch(found->second);
    return value;
  }

  void Keep(const std::string& key, Shared value) {
    const std::lock_guard lock(mutex_);
    if (places_.contains(key)) return;
    entries_.push_front({key, std::move(value)});
    Touch(places_[key] = entries_.begin());
  }

  void Touch(Place place) {
    const uint64_t bytes = place->value->MemoryBytes() + sizeof(Entry) + place->key.size();
    total_bytes_ += bytes - std::exchange(place->bytes, bytes);
    // One that cannot fit goes first, and leaves the others alone.
    entries_.splice(bytes > max_bytes_ ? entries_.end() : entries_.begin(), entries_, place);
    while (total_bytes_ > max_bytes_) {
      total_bytes_ -= entries_.back().bytes;
      places_.erase(entries_.back().key);
      entries_.pop_back();
    }
  }

  uint64_t max_bytes_;
  uint64_t total_bytes_ = 0;
  std::mutex mutex_;
  std::list<Entry> entries_;  // The latest used first.
  absl::flat_hash_map<std::string, Place> places_;
};

}  // namespace lyceum
