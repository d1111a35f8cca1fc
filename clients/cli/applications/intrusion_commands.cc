#include <fmt/format.h>

#include <algorithm>

#include "clients/cli/applications/commands.h"
#include "lyceum/v1/intrusion.pb.h"

namespace lyceum::cli {
namespace {

using Reply = v1::RankResponsesResponse;

// Never 0% or 100%, which would claim certainty.
std::string Percent(double chance) {
  return chance < 0.0005    ? "<0.1%"
         : chance >= 0.9995 ? ">99.9%"
                            : fmt::format("{:.1f}%", 100 * chance);
}

std::string Amount(double value) {
  return std::abs(value) < 100 ? fmt::format("{:.3g}", value) : fmt::format("{:.0f}", value);
}

std::string NameOf(const Reply::Response& response) {
  if (response.kind() == Reply::KIND_NOTHING) return "do nothing";
  const char* const noun = response.kind() == Reply::KIND_BLOCK_HOST      ? "host"
                           : response.kind() == Reply::KIND_BLOCK_SERVICE ? "service"
                                                                          : "subnet";
  return fmt::format("block {} {}", noun, response.target());
}

void PrintRanking(const Reply& reply, const Session& session) {
  size_t width = 0;
  for (const Reply::Response& response : reply.responses())
    width = std::max(width, NameOf(response).size());
  const auto print = [&](const auto& rank, const std::string& name, const std::string& utility,
                         const std::string& cost, const std::string& loss) {
    session.PrintLine(
        fmt::format("{:>4}  {:{}}  {:>17}  {:>9}  {:>13}", rank, name, width, utility, cost, loss));
  };
  print("rank", "response", "expected utility", "cost", "expected loss");
  for (const Reply::Response& response : reply.responses()) {
    std::string utility = Amount(response.expected_utility());
    if (reply.approximate()) utility.append(" ±").append(Amount(response.standard_error()));
    print(response.rank(), NameOf(response), utility, Amount(response.cost()),
          Amount(response.expected_loss()));
  }
}

void PrintSuspects(const Reply& reply, const Session& session) {
  constexpr int kShown = 10;
  std::vector<Reply::Host> hosts(std::min(reply.hosts_size(), kShown));
  std::ranges::partial_sort_copy(reply.hosts(), hosts, std::greater(), &Reply::Host::compromised,
                                 &Reply::Host::compromised);
  session.PrintLine("\ncompromised now:");
  for (const Reply::Host& host : hosts) {
    const std::string alerts =
        fmt::format("  ({}{}{})", Counted(host.alerts(), "alert"),
                    host.signatures().empty() ? "" : ": ", fmt::join(host.signatures(), "; "));
    session.PrintLine(fmt::format("  {:>6}  {}{}", Percent(host.compromised()), host.name(),
                                  host.alerts() > 0 ? alerts : ""));
  }
}

void PrintReasons(const Reply::Response& response, const Session& session) {
  session.PrintLine(fmt::format("\n{}:", NameOf(response)));
  for (const Reply::Benefit& benefit : response.benefits()) {
    session.PrintLine(
        fmt::format("  saves {} on {} (compromised in the end: {}, or {} if nothing is done)",
                    Amount(benefit.loss_avoided()), benefit.host(),
                    Percent(benefit.compromised_with()), Percent(benefit.compromised_without())));
  }
  for (const Reply::Exposure& exposure : response.exposures()) {
    session.PrintLine(fmt::format("  {} {} -> {} by {} on {} (source held {}, success {} a step)",
                                  response.kind() == Reply::KIND_NOTHING ? "leaves open" : "stops",
                                  exposure.source(), exposure.host(), exposure.way(),
                                  exposure.service(), Percent(exposure.source_held()),
                                  Percent(exposure.chance())));
    for (const std::string& line : exposure.deduction()) session.PrintLine("      " + line);
  }
}

absl::StatusOr<ExitStatus> Respond(const Arguments& arguments, Session& session) {
  using Request = v1::RankResponsesRequest;
  Request request;
  LYCEUM_ASSIGN_OR_RETURN(const uint32_t count, ReadNumber<uint32_t>(arguments, "--count"));
  request.set_count(count);
  for (const auto& [name, source] : {std::pair("NETWORK", &Request::mutable_network),
                                     std::pair("ALERTS", &Request::mutable_alerts),
                                     std::pair("--rules", &Request::mutable_rules),
                                     std::pair("--probabilities", &Request::mutable_probabilities),
                                     std::pair("--costs", &Request::mutable_costs)}) {
    if (!arguments.Has(name)) continue;
    LYCEUM_ASSIGN_OR_RETURN(*(request.*source)(), session.ReadSource(arguments.Get(name)));
  }
  Reply reply;
  LYCEUM_RETURN_IF_ERROR(session.Call(request, reply));
  if (reply.responses().empty()) return session.Conclude(reply.outcome());
  PrintRanking(reply, session);
  PrintSuspects(reply, session);
  for (const Reply::Response& response : reply.responses()) {
    if (response.rank() == 1 || arguments.Has("--explain")) PrintReasons(response, session);
  }
  for (const std::string& note : reply.notes()) session.Remark("note: " + note);
  return ExitStatus::kAnswered;
}

}  // namespace

Command RespondCommand() {
  using enum Parameter::Count;
  return {
      .name = "respond",
      .summary = "Rank the responses to an intrusion; it only advises",
      .example = "lyceum respond examples/intrusion/network.json examples/intrusion/eve.json",
      .parameters = {{"NETWORK", "FILE", "Subnets, hosts and firewall rules, in JSON", kRequired},
                     {"ALERTS", "FILE", "JSON lines, such as Suricata's eve.json", kRequired},
                     {"--rules", "FILE", "Your copy of examples/intrusion/rules.flip"},
                     {"--probabilities", "FILE", "Changes to probabilities.json there"},
                     {"--costs", "FILE", "Changes to costs.json there"},
                     {"--count", "N", "Show the best N responses; 5 by default"},
                     {"--explain", "", "Give the reasons for each, and not only the best"}},
      .run = Respond};
}

}  // namespace lyceum::cli
