#include "services/applications/intrusion/site.h"

#include <arpa/inet.h>
#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "services/core/text.h"
#include "services/inference/reading/json.h"

namespace lyceum::intrusion {
namespace {

using reading::At;
using reading::InvalidModel;
using reading::Json;
using Words = std::vector<std::string>;

constexpr int kAddressBits = 128;
constexpr size_t kMaxServices = 500;
constexpr size_t kMaxPermissions = 1'000'000;

// One or a list, or none for a missing member.
absl::StatusOr<Words> WordsOf(const Json* json) {
  Words words;
  if (json == nullptr) return words;
  for (const Json& item :
       json->array() != nullptr ? std::span(*json->array()) : std::span(json, 1)) {
    LYCEUM_ASSIGN_OR_RETURN(const std::string word, item.ToName());
    words.emplace_back(absl::StripAsciiWhitespace(Abbreviate(word, 200)));
  }
  return words;
}

absl::StatusOr<std::set<std::string>> LabelsOf(const Json* json) {
  LYCEUM_ASSIGN_OR_RETURN(const Words words, WordsOf(json));
  std::set<std::string> labels;
  for (const std::string& word : words) labels.insert(absl::AsciiStrToLower(word));
  return labels;
}

absl::Status RequireAmong(const std::string& service, const std::set<std::string>& services,
                          std::string_view who) {
  if (services.contains(service)) return absl::OkStatus();
  Suggester suggester(service);
  for (const std::string& known : services) suggester.Consider(known);
  return InvalidModel(fmt::format("{} {}; {}", who, Quoted(service),
                                  suggester.Hint("list it under the host's services")));
}

bool Holds(const Site::Range& range, const Address& address) {
  for (int byte = 0; 8 * byte < range.bits; ++byte) {
    const int spare = std::max(8 * (byte + 1) - range.bits, 0);
    if ((range.start[byte] ^ address[byte]) >> spare != 0) return false;
  }
  return true;
}

class SiteReader {
 public:
  absl::StatusOr<Site> Read(const Json& file) {
    LYCEUM_RETURN_IF_ERROR(file.ExpectMembers({"version", "subnets", "hosts", "allow", "ports"}));
    LYCEUM_RETURN_IF_ERROR(reading::CheckVersion(file));
    LYCEUM_ASSIGN_OR_RETURN(const Json::Object* hosts, AddPlaces(file, "hosts", kMaxHosts));
    LYCEUM_ASSIGN_OR_RETURN(const Json::Object* subnets, AddPlaces(file, "subnets", kMaxSubnets));
    LYCEUM_RETURN_IF_ERROR(site_.places.Add("internet"));
    for (Place subnet = hosts->size(); const auto& [name, ranges] : *subnets)
      LYCEUM_RETURN_IF_ERROR(At("subnet " + Quoted(name), ReadSubnet(subnet++, ranges)));
    site_.hosts.resize(hosts->size());
    for (Place host = 0; const auto& [name, description] : *hosts)
      LYCEUM_RETURN_IF_ERROR(At("host " + Quoted(name), ReadHost(host++, description)));
    if (site_.services.size() > kMaxServices)
      return InvalidModel(fmt::format("there may be {} different services", kMaxServices));
    if (const Json* rules = file.Find("allow")) {
      if (rules->array() == nullptr) return InvalidModel("allow: expected a list of rules");
      for (size_t number = 0; const Json& rule : *rules->array())
        LYCEUM_RETURN_IF_ERROR(At(fmt::format("allow, rule {}", ++number), ReadRule(rule)));
    }
    if (const Json* ports = file.Find("ports"))
      LYCEUM_RETURN_IF_ERROR(At("ports", ReadPorts(*ports)));
    return std::move(site_);
  }

 private:
  absl::StatusOr<const Json::Object*> AddPlaces(const Json& file, std::string_view kind,
                                                size_t most) {
    const Json::Object* members = file.Find(kind) != nullptr ? file.Find(kind)->object() : nullptr;
    if (members == nullptr || members->empty() || members->size() > most)
      return InvalidModel(fmt::format(R"(expected "{}": {{...}}, with 1 to {} names)", kind, most));
    for (const Json::Member& member : *members) {
      for (const char* reserved : {"internet", "any", "default"}) {
        if (EqualsIgnoringCase(member.name, reserved))
          return InvalidModel(fmt::format("no host or subnet may be called '{}'", reserved));
      }
      LYCEUM_RETURN_IF_ERROR(site_.places.Add(member.name));
    }
    return members;
  }

  absl::Status ReadSubnet(Place subnet, const Json& json) {
    LYCEUM_ASSIGN_OR_RETURN(const Words ranges, WordsOf(&json));
    for (const std::string& range : ranges) {
      const size_t slash = range.find('/');
      const std::optional<Address> start = ParseAddress(range.substr(0, slash));
      const int most = range.find(':') == std::string::npos ? 32 : kAddressBits;
      int bits = 0;
      if (!start || slash == std::string::npos ||
          !absl::SimpleAtoi(range.substr(slash + 1), &bits) || bits < 1 || bits > most)
        return InvalidModel(Quoted(range) + " is no range, such as 10.0.1.0/24");
      site_.ranges.push_back({*start, bits + kAddressBits - most, subnet});
    }
    if (site_.ranges.size() > 8 * kMaxSubnets) return InvalidModel("there are too many ranges");
    return absl::OkStatus();
  }

  absl::Status ReadAddresses(Place place, const Json& json) {
    LYCEUM_ASSIGN_OR_RETURN(const Words addresses, WordsOf(json.Find("address")));
    if (addresses.empty()) return InvalidModel("it needs an address");
    for (const std::string& text : addresses) {
      const std::optional<Address> address = ParseAddress(text);
      if (!address) return InvalidModel(Quoted(text) + " is no IP address");
      const Place found = site_.PlaceOf(*address);
      if (found == site_.internet()) return InvalidModel(text + " is in no subnet's range");
      if (site_.IsHost(found))
        return InvalidModel(fmt::format("{} has {} too", Quoted(site_.places[found]), text));
      if (&text != addresses.data() && found != site_.hosts[place].subnet)
        return InvalidModel("it is in two subnets; describe it as two hosts that trust each other");
      site_.hosts[place].subnet = found;
      site_.hosts_by_address[*address] = place;
    }
    return absl::OkStatus();
  }

  absl::Status ReadHost(Place place, const Json& json) {
    LYCEUM_RETURN_IF_ERROR(
        json.ExpectMembers({"address", "services", "vulnerable", "tags", "trusts"}));
    LYCEUM_RETURN_IF_ERROR(ReadAddresses(place, json));
    Host& host = site_.hosts[place];
    LYCEUM_ASSIGN_OR_RETURN(host.services, LabelsOf(json.Find("services")));
    LYCEUM_ASSIGN_OR_RETURN(host.vulnerable, LabelsOf(json.Find("vulnerable")));
    LYCEUM_ASSIGN_OR_RETURN(host.tags, LabelsOf(json.Find("tags")));
    for (const std::string& service : host.vulnerable)
      LYCEUM_RETURN_IF_ERROR(RequireAmong(service, host.services, "it does not run"));
    site_.services.insert(host.services.begin(), host.services.end());
    LYCEUM_ASSIGN_OR_RETURN(host.trusts, PlacesOf(json.Find("trusts")));
    if (std::ranges::all_of(host.trusts, [&](Place other) { return site_.IsHost(other); }))
      return absl::OkStatus();
    return InvalidModel("it can trust only hosts");
  }

  // "any" stands for each subnet, and the internet.
  absl::StatusOr<std::vector<Place>> PlacesOf(const Json* json) const {
    LYCEUM_ASSIGN_OR_RETURN(const Words names, WordsOf(json));
    std::set<Place> places;
    for (const std::string& name : names) {
      if (EqualsIgnoringCase(name, "any")) {
        for (Place zone = site_.hosts.size(); zone <= site_.internet(); ++zone) places.insert(zone);
        continue;
      }
      LYCEUM_ASSIGN_OR_RETURN(const Place place, site_.places.Require("host or subnet", name));
      places.insert(place);
    }
    return std::vector(places.begin(), places.end());
  }

  absl::Status ReadRule(const Json& json) {
    LYCEUM_RETURN_IF_ERROR(json.ExpectMembers({"from", "to", "services"}));
    LYCEUM_ASSIGN_OR_RETURN(const std::vector<Place> sources, PlacesOf(json.Find("from")));
    LYCEUM_ASSIGN_OR_RETURN(const std::vector<Place> targets, PlacesOf(json.Find("to")));
    LYCEUM_ASSIGN_OR_RETURN(const std::set<std::string> services, LabelsOf(json.Find("services")));
    const size_t count = sources.size() * targets.size() * services.size();
    if (count == 0) return InvalidModel(R"(it needs from, to and services; each may be "any")");
    if (site_.permissions.size() + count > kMaxPermissions)
      return InvalidModel(fmt::format("the rules allow over {} combinations", kMaxPermissions));
    if (targets == std::vector{site_.internet()}) return absl::OkStatus();
    for (const std::string& service : services) {
      if (service != "any")
        LYCEUM_RETURN_IF_ERROR(RequireAmong(service, site_.services, "no host runs"));
      for (const Place from : sources) {
        for (const Place to : targets) site_.permissions.push_back({from, to, service});
      }
    }
    return absl::OkStatus();
  }

  absl::Status ReadPorts(const Json& json) {
    if (json.object() == nullptr) return InvalidModel(R"(expected such as {"http": [80, 443]})");
    for (const auto& [service, numbers] : *json.object()) {
      LYCEUM_ASSIGN_OR_RETURN(const Words ports, WordsOf(&numbers));
      for (const std::string& text : ports) {
        int port = 0;
        if (!absl::SimpleAtoi(text, &port) || port < 1 || port > UINT16_MAX)
          return InvalidModel(Quoted(text) + " is no port");
        site_.services_by_port.emplace(port, absl::AsciiStrToLower(service));
      }
    }
    return absl::OkStatus();
  }

  Site site_;
};

}  // namespace

std::optional<Address> ParseAddress(const std::string& text) {
  Address address = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xFF, 0xFF};  // How IPv6 holds IPv4.
  if (inet_pton(AF_INET, text.c_str(), &address[12]) != 1 &&
      inet_pton(AF_INET6, text.c_str(), address.data()) != 1)
    return std::nullopt;
  return address;
}

Place Site::PlaceOf(const Address& address) const {
  if (const auto found = hosts_by_address.find(address); found != hosts_by_address.end())
    return found->second;
  Range narrowest = {.bits = 0, .subnet = internet()};
  for (const Range& range : ranges) {
    if (range.bits > narrowest.bits && Holds(range, address)) narrowest = range;
  }
  return narrowest.subnet;
}

absl::StatusOr<Site> Site::Read(const SourceText& source, Context& context) {
  LYCEUM_ASSIGN_OR_RETURN(const Json file, At(source.name, reading::ParseJson(source, context)));
  return At(source.name, SiteReader().Read(file));
}

}  // namespace lyceum::intrusion
