// The network that is defended, as its operator describes it.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "services/core/context.h"
#include "services/core/source_text.h"
#include "services/inference/reading/names.h"

namespace lyceum::intrusion {

inline constexpr size_t kMaxHosts = 2000;
inline constexpr size_t kMaxSubnets = 256;

// IPv6, or IPv4 as that maps it.
using Address = std::array<uint8_t, 16>;
std::optional<Address> ParseAddress(const std::string& text);

// Where an attack may come from: a host, a subnet or the internet, numbered in that order.
using Place = uint32_t;

struct Host {
  Place subnet;
  std::set<std::string> services;  // These three are in small letters.
  std::set<std::string> vulnerable;
  std::set<std::string> tags;
  std::vector<Place> trusts;
};

struct Permission {
  Place from;
  Place to;
  std::string service;  // Or "any".
};

struct Site {
  struct Range {
    Address start;
    int bits;
    Place subnet;
  };

  static absl::StatusOr<Site> Read(const SourceText& source, Context& context);

  Place internet() const { return places.size() - 1; }
  bool IsHost(Place place) const { return place < hosts.size(); }
  // A host's subnet, and any other place itself.
  Place ZoneOf(Place place) const { return IsHost(place) ? hosts[place].subnet : place; }
  // The host that has it, or else the narrowest subnet, or else the internet.
  Place PlaceOf(const Address& address) const;

  reading::Names places;
  std::vector<Host> hosts;
  std::set<std::string> services;  // That some host runs.
  std::vector<Permission> permissions;
  std::multimap<int, std::string> services_by_port;
  std::map<Address, Place> hosts_by_address;
  std::vector<Range> ranges;
};

}  // namespace lyceum::intrusion
