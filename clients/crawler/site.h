// Where pages come from. A site fetches nothing but its own targets, and follows no redirect.
#pragma once

#include <memory>
#include <string>

#include "clients/crawler/address.h"
#include "services/core/context.h"
#include "services/core/errors.h"

namespace lyceum::crawler {

struct Reply {
  int status = 0;       // As in HTTP, or zero if there was no answer.
  std::string problem;  // Unless it succeeded or redirects.
  std::string location;
  std::string content_type;
  std::string body;
  bool is_cut_short = false;
};

class Site {
 public:
  enum class Content : uint8_t { kHtml, kAny };

  virtual ~Site() = default;

  virtual const Address& start() const = 0;
  // The body is empty if it is of another type.
  virtual Reply Fetch(const std::string& target, Content content, size_t most_bytes) = 0;
  virtual void PauseAtLeast(double /*seconds*/) {}
  // Whether a link climbs above the top, where on the web it would stay at the top.
  virtual bool IsLeftBy(std::string_view /*link*/, const Address& /*base*/) const { return false; }
  // For the user.
  virtual std::string NameOf(const Address& address) const { return address.Text(); }
};

// It pauses between requests, and gives one up when the context, which must outlive it, stops.
std::unique_ptr<Site> WebSite(Address start, double pause_seconds, Context& context);

// A folder of saved pages, or one page and its folder. Nothing outside that folder is read.
absl::StatusOr<std::unique_ptr<Site>> Mirror(const std::string& path);

}  // namespace lyceum::crawler
