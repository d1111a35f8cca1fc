#include "services/applications/intrusion/assumptions.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "absl/strings/ascii.h"
#include "services/core/text.h"
#include "services/inference/reading/json.h"

namespace lyceum::intrusion {
namespace shipped {
std::string_view intrusion_probabilities();
std::string_view intrusion_costs();
}  // namespace shipped

namespace {

using reading::At;
using reading::InvalidModel;
using reading::Json;

struct Bounds {
  double least;
  double most;
};

constexpr Bounds kChance = {0, 1};
constexpr Bounds kRatio = {1e-6, 1e6};
constexpr Bounds kMoney = {0, 1e15};

absl::Status ReadNumber(const Json& object, const std::string& key, Bounds bounds, double& number) {
  if (object.Find(key) == nullptr) return absl::OkStatus();
  LYCEUM_ASSIGN_OR_RETURN(number, At(Quoted(key), object.Find(key)->ToReal()));
  if (number >= bounds.least && number <= bounds.most) return absl::OkStatus();
  return InvalidModel(fmt::format("{} must be from {:g} to {:g}, not {:g}", Quoted(key),
                                  bounds.least, bounds.most, number));
}

// Calls `read(the object, a member's name)` for each member.
template <typename Read>
absl::Status ForEachMember(const Json& file, const std::string& key, Read read) {
  constexpr size_t kMaxMembers = 5000;
  const Json* const json = file.Find(key);
  if (json == nullptr) return absl::OkStatus();
  if (json->object() == nullptr || json->object()->size() > kMaxMembers)
    return InvalidModel(fmt::format("{}: expected {{...}}, with up to {} names", key, kMaxMembers));
  for (const Json::Member& member : *json->object())
    LYCEUM_RETURN_IF_ERROR(At(key, read(*json, member.name)));
  return absl::OkStatus();
}

absl::Status ReadTable(const Json& file, const std::string& key, Bounds bounds, Table& table) {
  return ForEachMember(file, key, [&](const Json& object, const std::string& name) {
    return ReadNumber(object, name, bounds, table[absl::AsciiStrToLower(name)]);
  });
}

absl::Status Amend(const Json& file, Probabilities& chances) {
  LYCEUM_RETURN_IF_ERROR(file.ExpectMembers(
      {"version", "steps", "unexplained", "outside", "ways", "quiet", "alerts"}));
  LYCEUM_RETURN_IF_ERROR(ReadNumber(file, "steps", {1, 10}, chances.steps));
  if (chances.steps != std::floor(chances.steps)) return InvalidModel("'steps' must be whole");
  // Without it, an alert on a host that nothing exposes could not be believed.
  LYCEUM_RETURN_IF_ERROR(ReadNumber(file, "unexplained", {1e-9, 1}, chances.unexplained));
  LYCEUM_RETURN_IF_ERROR(ReadNumber(file, "outside", kChance, chances.outside));
  LYCEUM_RETURN_IF_ERROR(ReadNumber(file, "quiet", kRatio, chances.quiet));
  LYCEUM_RETURN_IF_ERROR(ReadTable(file, "ways", kChance, chances.ways));
  return ForEachMember(file, "alerts", [&](const Json& alerts, const std::string& name) {
    const Json& ends = *alerts.Find(name);
    LYCEUM_RETURN_IF_ERROR(ends.ExpectMembers({"source", "target"}));
    for (const auto& [end, table] : {std::pair("source", &chances.source_ratios),
                                     std::pair("target", &chances.target_ratios)}) {
      if (ends.Find(end) != nullptr)
        LYCEUM_RETURN_IF_ERROR(
            ReadNumber(ends, end, kRatio, (*table)[absl::AsciiStrToLower(name)]));
    }
    return absl::OkStatus();
  });
}

absl::Status Amend(const Json& file, Costs& costs) {
  LYCEUM_RETURN_IF_ERROR(file.ExpectMembers(
      {"version", "loss", "contained", "block_host", "block_service", "block_subnet"}));
  LYCEUM_RETURN_IF_ERROR(ReadTable(file, "loss", kMoney, costs.loss));
  LYCEUM_RETURN_IF_ERROR(ReadNumber(file, "contained", kChance, costs.contained));
  LYCEUM_RETURN_IF_ERROR(ReadTable(file, "block_host", kMoney, costs.block_host));
  LYCEUM_RETURN_IF_ERROR(ReadTable(file, "block_service", kMoney, costs.block_service));
  return ReadTable(file, "block_subnet", kMoney, costs.block_subnet);
}

// A misspelt tag would leave its host at the default loss.
void NoteUnpricedTags(const Site& site, Costs& costs) {
  constexpr size_t kMostNotes = 5;
  std::set<std::string> noted;
  for (const Host& host : site.hosts) {
    for (const std::string& tag : host.tags) {
      if (costs.loss.contains(tag) || costs.block_host.contains(tag)) continue;
      if (noted.size() == kMostNotes || !noted.insert(tag).second) continue;
      Suggester suggester(tag);
      for (const auto& [name, loss] : costs.loss) suggester.Consider(name);
      costs.notes.push_back(fmt::format("the tag {} has no cost; {}", Quoted(tag),
                                        suggester.Hint("give it one if it should matter")));
    }
  }
}

template <typename Figures>
absl::StatusOr<Figures> Amended(Figures figures, const SourceText& source, Context& context) {
  LYCEUM_ASSIGN_OR_RETURN(const Json file, At(source.name, reading::ParseJson(source, context)));
  LYCEUM_RETURN_IF_ERROR(At(source.name, reading::CheckVersion(file)));
  LYCEUM_RETURN_IF_ERROR(At(source.name, Amend(file, figures)));
  return figures;
}

}  // namespace

absl::StatusOr<Probabilities> Probabilities::Read(const std::optional<SourceText>& file,
                                                  Context& context) {
  LYCEUM_ASSIGN_OR_RETURN(
      const Probabilities built_in,
      Amended(Probabilities(), {"", std::string(shipped::intrusion_probabilities())}, context));
  if (!file) return Probabilities(built_in);
  LYCEUM_ASSIGN_OR_RETURN(Probabilities amended, Amended(built_in, *file, context));
  for (const auto& [way, chance] : amended.ways) {
    if (!built_in.ways.contains(way)) amended.added_ways.insert(way);
  }
  return amended;
}

absl::StatusOr<Costs> Costs::Read(const std::optional<SourceText>& file, const Site& site,
                                  Context& context) {
  LYCEUM_ASSIGN_OR_RETURN(const Costs built_in,
                          Amended(Costs(), {"", std::string(shipped::intrusion_costs())}, context));
  LYCEUM_ASSIGN_OR_RETURN(Costs costs, file ? Amended(built_in, *file, context) : built_in);
  NoteUnpricedTags(site, costs);
  if (!file) return costs;
  std::set<std::string> hosts;
  std::set<std::string> subnets;
  for (Place place = 0; place < site.internet(); ++place)
    (site.IsHost(place) ? hosts : subnets).insert(absl::AsciiStrToLower(site.places[place]));
  for (const Host& host : site.hosts) hosts.insert(host.tags.begin(), host.tags.end());
  const auto note_unknown = [&](Table Costs::* table, const auto& known, std::string_view kind) {
    for (const auto& [name, cost] : costs.*table) {
      if (known.contains(name) || (built_in.*table).contains(name)) continue;
      costs.notes.push_back(fmt::format("{} has a cost for {}, which is no {} of the network",
                                        file->name, Quoted(name), kind));
    }
  };
  note_unknown(&Costs::loss, hosts, "host or tag");
  note_unknown(&Costs::block_host, hosts, "host or tag");
  note_unknown(&Costs::block_service, site.services, "service");
  note_unknown(&Costs::block_subnet, subnets, "subnet");
  return costs;
}

double LookUp(const Table& table, const std::string& name, const std::set<std::string>& others) {
  if (const auto own = table.find(absl::AsciiStrToLower(name)); own != table.end())
    return own->second;
  std::optional<double> highest;
  for (const std::string& other : others) {
    if (table.contains(other)) highest = std::max(highest.value_or(0), table.at(other));
  }
  return highest.value_or(table.at("default"));
}

}  // namespace lyceum::intrusion
