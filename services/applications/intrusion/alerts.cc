#include "services/applications/intrusion/alerts.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "services/core/jagged_array.h"
#include "services/core/text.h"
#include "services/inference/reading/lines.h"

namespace lyceum::intrusion {
namespace {

using Json = nlohmann::json;

struct Alert {
  std::string source;  // Either end may be empty.
  std::string target;
  std::string port;  // The target's.
  std::string severity;
  std::string category;
  std::string signature;
  bool is_blocked = false;
  bool is_unanswered = false;  // A sensor may see a probe that a firewall behind it drops.
};

absl::Status Refusal(const std::string& why) { return BadInput("INVALID_ALERTS", why); }

// A member in either letter case, or null.
const Json& MemberOf(const Json& object, std::string_view key) {
  static const Json none;
  if (!object.is_object()) return none;
  for (auto member = object.begin(); member != object.end(); ++member) {
    if (EqualsIgnoringCase(member.key(), key)) return *member;
  }
  return none;
}

std::string TextOf(const Json& object, std::string_view key) {
  const Json& member = MemberOf(object, key);
  if (member.is_string()) return Abbreviate(Trimmed(member.get<std::string>()), 200);
  if (member.is_number()) return fmt::to_string(member.get<double>());
  return member.is_boolean() ? member.dump() : "";
}

Alert FromEve(const Json& record) {
  const Json& alert = MemberOf(record, "alert");
  // A rule with the `target` keyword says which end is attacked, whichever sent the packet.
  const Json& target = MemberOf(alert, "target");
  const bool is_aimed = target.is_object();
  return {.source = is_aimed ? TextOf(MemberOf(alert, "source"), "ip") : TextOf(record, "src_ip"),
          .target = is_aimed ? TextOf(target, "ip") : TextOf(record, "dest_ip"),
          .port = is_aimed ? TextOf(target, "port") : TextOf(record, "dest_port"),
          .severity = TextOf(alert, "severity"),
          .category = TextOf(alert, "category"),
          .signature = TextOf(alert, "signature"),
          .is_blocked = TextOf(alert, "action") == "blocked" ||
                        TextOf(MemberOf(record, "verdict"), "action") == "drop",
          .is_unanswered = TextOf(MemberOf(record, "flow"), "pkts_toclient") == "0"};
}

absl::StatusOr<int> SeverityOf(const std::string& text) {
  static const std::map<std::string, int> words = {
      {"critical", 1}, {"high", 1}, {"medium", 2}, {"low", 3}};
  if (const auto word = words.find(absl::AsciiStrToLower(text)); word != words.end())
    return word->second;
  if (int number = 0; absl::SimpleAtoi(text, &number) && number >= 1) return number;
  return Refusal("an alert needs a severity: 1 or high, 2 or medium, 3 or low");
}

// People type this form, and a slip that was passed over would change the advice.
absl::StatusOr<Alert> FromShortForm(const Json& record) {
  static constexpr std::array kMembers = {"source",   "host",      "target",  "port", "severity",
                                          "category", "signature", "blocked", "time", "timestamp"};
  for (const auto& [key, value] : record.items()) {
    if (Contains(kMembers, absl::AsciiStrToLower(key))) continue;
    return Refusal(fmt::format(R"(an alert has no {}; it has {}, or else EVE's "event_type")",
                               Quoted(key), fmt::join(kMembers, ", ")));
  }
  const std::string source = TextOf(record, "source");
  const std::string host = TextOf(record, "host");
  const std::string blocked = absl::AsciiStrToLower(TextOf(record, "blocked"));
  Alert alert = {.source = source.empty() ? host : source,
                 .target = TextOf(record, "target"),
                 .port = TextOf(record, "port"),
                 .severity = TextOf(record, "severity"),
                 .category = TextOf(record, "category"),
                 .signature = TextOf(record, "signature"),
                 .is_blocked = blocked == "true"};
  if (alert.source.empty() && alert.target.empty())
    return Refusal(R"(an alert needs a "host", "source" or "target", or EVE's "event_type")");
  if (!source.empty() && !host.empty())
    return Refusal(R"("host" is another word for "source"; call the attacked one "target")");
  if (!blocked.empty() && blocked != "true" && blocked != "false")
    return Refusal(R"("blocked" is true or false)");
  if (int port = 0; !alert.port.empty() && !absl::SimpleAtoi(alert.port, &port))
    return Refusal(R"("port" is a number)");
  // On other tools' scales, a high number is grave.
  if (SeverityOf(alert.severity).value_or(0) > 4)
    return Refusal("a severity is from 1, the gravest, to 4; or high, medium or low");
  return alert;
}

class AlertReader {
 public:
  AlertReader(const Site& site, const Probabilities& probabilities)
      : site_(site), probabilities_(probabilities) {
    alerts_.hosts.resize(site.hosts.size());
  }

  absl::Status ReadRecord(const Json& record) {
    if (!record.is_object())
      return Refusal("expected one JSON object on each line, as 'jq -c' writes them");
    const std::string type = TextOf(record, "event_type");
    if (type.empty() && !MemberOf(record, "alert").is_object()) {
      LYCEUM_ASSIGN_OR_RETURN(const Alert alert, FromShortForm(record));
      return Add(alert);
    }
    return type.empty() || EqualsIgnoringCase(type, "alert") ? Add(FromEve(record))
                                                             : absl::OkStatus();
  }

  Alerts Finish() && {
    if (strangers_ > 0) {
      alerts_.notes.push_back(fmt::format(
          "alerts name addresses in your subnets that no host has, such as {}; describe those "
          "hosts, or the advice leaves them out",
          stranger_));
    }
    if (elsewhere_ > 0)
      alerts_.notes.push_back(Counted(elsewhere_, "alert") + " concerned none of the hosts");
    if (alerts_.count == 0) alerts_.notes.emplace_back("there are no alerts");
    return std::move(alerts_);
  }

 private:
  absl::StatusOr<Place> PlaceOf(const std::string& text) {
    if (text.empty()) return site_.internet();
    const std::optional<Address> address = ParseAddress(text);
    if (!address) return site_.places.Require("host", text);
    const Place place = site_.PlaceOf(*address);
    if (!site_.IsHost(place) && place != site_.internet() && strangers_++ == 0) stranger_ = text;
    return place;
  }

  absl::Status Add(const Alert& alert) {
    LYCEUM_ASSIGN_OR_RETURN(const int severity, SeverityOf(alert.severity));
    LYCEUM_ASSIGN_OR_RETURN(const Place source, PlaceOf(alert.source));
    LYCEUM_ASSIGN_OR_RETURN(const Place target, PlaceOf(alert.target));
    const auto weigh = [&](Suspicion::Sign& sign, const Table& ratios) {
      const double ratio = LookUp(ratios, alert.category, {std::to_string(severity)});
      if (ratio > sign.ratio) sign = {ratio, alert.signature};
    };
    ++alerts_.count;
    if (!site_.IsHost(source) && !site_.IsHost(target)) ++elsewhere_;
    if (site_.IsHost(source)) {
      ++alerts_.hosts[source].alerts;
      weigh(alerts_.hosts[source].as_source, probabilities_.source_ratios);
    }
    if (!site_.IsHost(target) || target == source) return absl::OkStatus();
    ++alerts_.hosts[target].alerts;
    if (alert.is_blocked) return absl::OkStatus();
    weigh(alerts_.hosts[target].as_target, probabilities_.target_ratios);
    int port = 0;
    if (alert.is_unanswered || alert.source.empty() ||
        site_.ZoneOf(source) == site_.ZoneOf(target) || !absl::SimpleAtoi(alert.port, &port))
      return absl::OkStatus();
    for (auto [each, end] = site_.services_by_port.equal_range(port); each != end; ++each) {
      if (site_.hosts[target].services.contains(each->second))
        alerts_.seen.emplace(source, target, each->second);
    }
    return absl::OkStatus();
  }

  const Site& site_;
  const Probabilities& probabilities_;
  Alerts alerts_;
  uint64_t elsewhere_ = 0;
  uint64_t strangers_ = 0;
  std::string stranger_;
};

}  // namespace

double Suspicion::LikelihoodRatio(const Probabilities& probabilities) const {
  if (as_source.ratio == 0 && as_target.ratio == 0) return probabilities.quiet;
  return (as_source.ratio > 0 ? as_source.ratio : 1) * (as_target.ratio > 0 ? as_target.ratio : 1);
}

absl::StatusOr<Alerts> Alerts::Read(const SourceText& source, const Site& site,
                                    const Probabilities& probabilities, Context& context) {
  constexpr size_t kBytesPerParsedByte = 50;
  AlertReader reader(site, probabilities);
  std::string cut_short;
  size_t records = 0;
  for (reading::Lines lines(source); lines.Next() && !context.ShouldStop(lines.line().size());) {
    const std::string_view line = Trimmed(lines.line());
    if (line.empty() || line.starts_with('#') || line.starts_with("//")) continue;
    if (!context.FitsInMemory(kBytesPerParsedByte * line.size())) break;
    const Json record = Json::parse(Printable(line), nullptr, /*allow_exceptions=*/false);
    // A log that is still being written ends in the middle of a line.
    if (record.is_discarded() && records > 0 && source.bytes.ends_with(line) &&
        std::ranges::count(line, '{') > std::ranges::count(line, '}')) {
      cut_short = lines.Place();
    } else if (const absl::Status status = reader.ReadRecord(record); !status.ok()) {
      return Within(lines.Place(), status);
    }
    ++records;
  }
  Alerts alerts = std::move(reader).Finish();
  if (!cut_short.empty()) alerts.notes.push_back(cut_short + " is cut short, and is left out");
  return alerts;
}

}  // namespace lyceum::intrusion
