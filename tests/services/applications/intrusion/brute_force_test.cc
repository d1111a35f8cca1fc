// The adviser against a reference that shares nothing with it but the documented model: it follows
// the probability of every set of compromised hosts, step by step.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <numeric>

#include "services/applications/intrusion/adviser.h"
#include "services/core/random.h"
#include "services/inference/noisy_or/appraisal.h"
#include "tests/support/scratch.h"

namespace lyceum::intrusion {
namespace {

using Kind = Response::Kind;

constexpr int kSubnets = 2;
constexpr int kInternet = kSubnets;
constexpr double kUnexplained = 0.02;
constexpr double kOutside = 0.2;
constexpr double kExploit = 0.35;
constexpr double kPassword = 0.1;
constexpr double kTrust = 0.5;
constexpr double kContained = 0.25;

// Every host runs http and ssh.
struct Machine {
  int subnet;
  bool is_vulnerable;  // Its http.
  int trusted;         // Itself for none.
  int severity;        // Of an alert on it, or zero.
  double loss;
  double block;
};

struct Block {
  int host = -1;
  int subnet = -1;
  std::string service;
};

class Scenario {
 public:
  explicit Scenario(Random& random) : steps_(1 + random.Below(3)), hosts_(2 + random.Below(4)) {
    const auto below = [&](size_t count) { return static_cast<int>(random.Below(count)); };
    for (Machine& host : hosts_) {
      host = {below(kSubnets), below(2) == 0,       below(hosts_.size()),
              below(3),        100.0 + below(3000), 20.0 + below(900)};
    }
    for (int from = 0; from <= kInternet; ++from) {
      for (int to = 0; to < kSubnets; ++to) {
        for (const char* service : {"http", "ssh"}) {
          if (below(2) == 0) allowed_.emplace(from, to, service);
        }
      }
    }
  }

  IncidentFiles Files() const {
    std::vector<std::string> hosts;
    std::vector<std::string> rules;
    std::vector<std::string> losses;
    std::vector<std::string> blocks;
    std::string alerts;
    for (int i = 0; const Machine& host : hosts_) {
      hosts.push_back(
          fmt::format(R"("h{}": {{"address": "10.0.{}.{}", "services": ["http", "ssh"],)"
                      R"( "vulnerable": [{}], "trusts": "h{}"}})",
                      i, host.subnet, i + 1, host.is_vulnerable ? R"("http")" : "", host.trusted));
      losses.push_back(fmt::format(R"("h{}": {})", i, host.loss));
      blocks.push_back(fmt::format(R"("h{}": {})", i, host.block));
      if (host.severity > 0)
        alerts += fmt::format("{{\"host\": \"h{}\", \"severity\": {}}}\n", i, host.severity);
      ++i;
    }
    rules.reserve(allowed_.size());
    for (const auto& [from, to, service] : allowed_) {
      rules.push_back(fmt::format(R"({{"from": "{}", "to": "n{}", "services": "{}"}})",
                                  from == kInternet ? "internet" : fmt::format("n{}", from), to,
                                  service));
    }
    return {
        .network = {"", fmt::format(R"({{"subnets": {{"n0": "10.0.0.0/24", "n1": "10.0.1.0/24"}},)"
                                    R"( "hosts": {{{}}}, "allow": [{}]}})",
                                    fmt::join(hosts, ","), fmt::join(rules, ","))},
        .alerts = {"", alerts},
        .probabilities =
            SourceText{
                "", fmt::format(
                        R"({{"steps": {}, "unexplained": {}, "outside": {}, "quiet": 0.3, "ways": )"
                        R"({{"exploit": {}, "password": {}, "trust": {}}}, )"
                        R"("alerts": {{"1": {{"source": 50}}, "2": {{"source": 4}}}}}})",
                        steps_, kUnexplained, kOutside, kExploit, kPassword, kTrust)},
        .costs = SourceText{
            "",
            fmt::format(
                R"({{"loss": {{{}}}, "block_host": {{{}}}, "contained": {}, )"
                R"("block_service": {{"http": 0.3, "ssh": 0.2}}, "block_subnet": {{"default": 0.6}}}})",
                fmt::join(losses, ","), fmt::join(blocks, ","), kContained)}};
  }

  // For each set of hosts, the probability that just those are compromised when the alerts are in.
  std::vector<double> Now() const {
    std::vector<double> sets(size_t{1} << hosts_.size());
    sets[0] = 1;
    sets = Step(Step(sets, {}), {});
    for (size_t set = 0; set < sets.size(); ++set) {
      for (size_t i = 0; i < hosts_.size(); ++i)
        sets[set] *= Has(set, i) ? std::array{0.3, 50.0, 4.0}[hosts_[i].severity] : 1;
    }
    const double total = std::accumulate(sets.begin(), sets.end(), 0.0);
    for (double& chance : sets) chance /= total;
    return sets;
  }

  double UtilityOf(const Block& block) const {
    std::vector<double> sets = Now();
    for (size_t step = 0; step < steps_; ++step) sets = Step(sets, block);
    double utility = 0;
    for (int i = 0; const Machine& host : hosts_) {
      const bool is_cut_off = block.host == i || block.subnet == host.subnet;
      utility -= ChanceOf(i, sets) * host.loss * (is_cut_off ? kContained : 1);
      utility -= host.block * (block.host == i++             ? 1
                               : block.subnet == host.subnet ? 0.6
                               : block.service == "http"     ? 0.3
                               : block.service == "ssh"      ? 0.2
                                                             : 0);
    }
    return utility;
  }

  std::vector<Block> AllBlocks() const {
    std::vector<Block> blocks = {
        {}, {.subnet = 0}, {.subnet = 1}, {.service = "http"}, {.service = "ssh"}};
    for (int i = 0; i < std::ssize(hosts_); ++i) blocks.push_back({i});
    return blocks;
  }

  static double ChanceOf(size_t host, const std::vector<double>& sets) {
    double chance = 0;
    for (size_t set = 0; set < sets.size(); ++set) chance += Has(set, host) ? sets[set] : 0;
    return chance;
  }

 private:
  static bool Has(size_t set, size_t host) { return (set >> host & 1) != 0; }

  bool Passes(int from, int host, const std::string& service, const Block& block) const {
    const int to = hosts_[host].subnet;
    if (block.host == host || block.service == service) return false;
    return from == to ||
           (allowed_.contains({from, to, service}) && block.subnet != from && block.subnet != to);
  }

  double ChanceToFall(int host, size_t set, const Block& block) const {
    double is_spared = 1 - kUnexplained;
    for (int from = 0; from <= kInternet; ++from) {
      double tries = from == kInternet ? kOutside : 0;
      for (int i = 0; i < std::ssize(hosts_); ++i) {
        if (Has(set, i) && hosts_[i].subnet == from && block.host != i) tries = 1;
      }
      if (hosts_[host].is_vulnerable && Passes(from, host, "http", block))
        is_spared *= 1 - tries * kExploit;
      if (Passes(from, host, "ssh", block)) is_spared *= 1 - tries * kPassword;
    }
    const int trusted = hosts_[host].trusted;
    if (Has(set, trusted) && block.host != trusted &&
        Passes(hosts_[trusted].subnet, host, "ssh", block))
      is_spared *= 1 - kTrust;
    return 1 - is_spared;
  }

  std::vector<double> Step(const std::vector<double>& before, const Block& block) const {
    std::vector<double> after(before.size());
    for (size_t from = 0; from < before.size(); ++from) {
      std::vector<double> falls(hosts_.size());
      for (int i = 0; i < std::ssize(hosts_); ++i)
        falls[i] = Has(from, i) ? 1 : ChanceToFall(i, from, block);
      for (size_t to = 0; to < after.size(); ++to) {
        double chance = before[from];
        for (size_t i = 0; i < hosts_.size(); ++i) chance *= Has(to, i) ? falls[i] : 1 - falls[i];
        after[to] += chance;
      }
    }
    return after;
  }

  size_t steps_;
  std::vector<Machine> hosts_;
  std::set<std::tuple<int, int, std::string>> allowed_;
};

Block BlockOf(const Response& response) {
  if (response.kind == Kind::kBlockHost) return {.host = response.target[1] - '0'};
  if (response.kind == Kind::kBlockSubnet) return {.subnet = response.target[1] - '0'};
  return {.service = response.target};
}

TEST(BruteForce, TheChoiceAndEveryFigureAreTheSame) {
  Random random(1);
  std::set<Kind> chosen;
  for (int round = 0; round < 100; ++round) {
    const Scenario scenario(random);
    Context context;
    const Assessment made = test::Must(Assessment::Make(scenario.Files(), context));
    ASSERT_EQ(made.appraisal.samples, 0) << round;
    ASSERT_EQ(made.ranking.size(), scenario.AllBlocks().size());
    for (const size_t i : made.ranking) {
      ASSERT_NEAR(made.appraisal.prospects[i].utility,
                  scenario.UtilityOf(BlockOf(made.outbreak.responses[i])), 1e-7)
          << round << " " << made.outbreak.responses[i].target;
    }
    for (Place host = 0; host < made.site.hosts.size(); ++host)
      EXPECT_NEAR(made.ChanceNow(host), Scenario::ChanceOf(host, scenario.Now()), 1e-10);
    const Response& best = made.outbreak.responses[made.ranking[0]];
    const double utility = scenario.UtilityOf(BlockOf(best));
    for (const Block& other : scenario.AllBlocks())
      EXPECT_GE(utility + 1e-7, scenario.UtilityOf(other));
    chosen.insert(best.kind);
  }
  EXPECT_EQ(chosen.size(), 4) << "each kind of response should be the best somewhere";
}

TEST(BruteForce, EstimatesAreWithinTheirErrors) {
  Random random(2);
  double squares = 0;
  double count = 0;
  for (int round = 0; round < 60; ++round) {
    const Scenario scenario(random);
    Context context;
    const Assessment made = test::Must(Assessment::Make(scenario.Files(), context));
    const inference::Appraisal sampled = AppraiseBySampling(made.outbreak.model, round, context);
    for (const size_t i : made.ranking) {
      const double truth = scenario.UtilityOf(BlockOf(made.outbreak.responses[i]));
      const auto& estimate = sampled.prospects[i];
      EXPECT_NEAR(estimate.utility, truth, 0.1 * -truth) << round;
      squares += std::pow((estimate.utility - truth) / estimate.error, 2);
      ++count;
    }
  }
  EXPECT_THAT(std::sqrt(squares / count), testing::AllOf(testing::Gt(0.7), testing::Lt(1.4)));
}

}  // namespace
}  // namespace lyceum::intrusion
