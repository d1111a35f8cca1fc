#include <gmock/gmock.h>

#include "services/applications/intrusion/adviser.h"
#include "tests/support/incidents.h"
#include "tests/support/scratch.h"

namespace lyceum::intrusion {
namespace {

using test::Must;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr Place kWeb = 0;
constexpr Place kApp = 1;
constexpr Place kDb = 2;

IncidentFiles Example(const std::string& alerts = "") {
  return {{"net", test::Contents(test::ExamplePath("intrusion/network.json"))}, {"log", alerts}};
}

absl::StatusOr<Assessment> Assess(const IncidentFiles& files) {
  Context context;
  return Assessment::Make(files, context);
}

std::string RefusalOf(const IncidentFiles& files) { return Assess(files).status().ToString(); }

std::vector<std::string> ExposuresOf(const Assessment& made) {
  std::vector<std::string> found;
  for (const Exposure& it : made.deductions.exposures()) {
    found.push_back(fmt::format("{}>{} {} {}", made.site.places[it.from], made.site.places[it.host],
                                it.service, it.way));
  }
  return found;
}

std::string Eve(const std::string& from, const std::string& to, const std::string& alert,
                int port = 443) {
  return fmt::format(R"({{"event_type":"alert","src_ip":"{}","src_port":5000,"dest_ip":"{}",)"
                     R"("dest_port":{},"proto":"TCP","alert":{{{}}}}})"
                     "\n",
                     from, to, port, alert);
}

double RatioOf(Place host, const std::string& alerts) {
  const Assessment made = Must(Assess(Example(alerts)));
  return made.alerts.hosts[host].LikelihoodRatio(made.probabilities);
}

TEST(Rules, TheBuiltInOnesFindWhatTheExampleExposes) {
  const Assessment made = Must(Assess(Example()));
  EXPECT_THAT(ExposuresOf(made),
              testing::UnorderedElementsAre(
                  "internet>web http exploit", "dmz>web http exploit", "dmz>web ssh password",
                  "office>web ssh password", "web>app api exploit", "servers>app api exploit",
                  "servers>app ssh password", "office>app ssh password", "servers>db sql password",
                  "app>db sql trust", "office>desk1 smb exploit", "office>desk1 smb password",
                  "office>desk2 smb password"));
  const auto& all = made.deductions.exposures();
  EXPECT_THAT(
      made.deductions.Explain(*std::ranges::find(all, kApp, &Exposure::host)),
      ElementsAre(R"(Exposed("web", "app", "api", "exploit") because Vulnerable("app", "api"), )"
                  R"(Reaches("web", "app", "api"))",
                  R"(Reaches("web", "app", "api") because Runs("app", "api"), )"
                  R"(Covers("app", "app"), Allows("web", "app", "api"))",
                  R"(Covers("app", "app") because In("app", "servers"))"));
  EXPECT_EQ(made.outbreak.responses[made.ranking[0]].kind, Response::Kind::kNothing);
}

TEST(Rules, AnOperatorsOwnReplaceThem) {
  IncidentFiles files = Example();
  files.rules = {"r", R"(@h Tagged(h, "critical") -> Exposed("office", h, "usb", "Visit").)"};
  EXPECT_THAT(RefusalOf(files), HasSubstr("no such way"));
  files.probabilities = {"p", R"({"ways": {"visit": "1/4"}})"};
  EXPECT_THAT(ExposuresOf(Must(Assess(files))), ElementsAre("office>db usb visit"));
}

TEST(Rules, SlipsAreRefused) {
  for (const auto& [rules, words] :
       {std::pair(R"(@h Taged(h, "x") -> Exposed(h, h, "a", "trust").)",
                  "no fact or rule gives Taged"),
        std::pair(R"(@h !Runs(h, "x") -> Exposed(h, h, "a", "trust").)", "no Horn rule"),
        std::pair(R"(@h Runs(h, %ssh) -> Exposed(h, h, "a", "trust").)", "must be a variable"),
        std::pair(R"(@h,s Runs(h, s) -> Runs(h, s + "a").)", "must be a variable"),
        std::pair(R"(@h Exposed(h, "db", "a", "trust").)", "must be in a condition"),
        std::pair(R"(Exposed("web", "dmz", "a", "trust").)", "to a host"),
        std::pair("Fine.", "no rule gives Exposed"), std::pair("Fine(", "r:1:")}) {
    IncidentFiles files = Example();
    files.rules = {"r", rules};
    EXPECT_THAT(RefusalOf(files), HasSubstr(words)) << rules;
  }
}

TEST(Alerts, EachEndCountsByItsStrongestAlert) {
  const std::string attack = Eve("203.0.113.9", "192.0.2.10", R"("severity":1)");
  const std::string call = Eve("192.0.2.10", "203.0.113.9", R"("severity":2)");
  EXPECT_EQ(RatioOf(kWeb, ""), 0.5);
  EXPECT_EQ(RatioOf(kWeb, attack + attack), 20);
  EXPECT_EQ(RatioOf(kWeb, attack + call + Eve("192.0.2.10", "10.0.1.10", R"("severity":4)")), 2000);
  EXPECT_EQ(RatioOf(kWeb, Eve("203.0.113.9", "192.0.2.10",
                              R"("severity":1,"category":"A Network Trojan was detected")")),
            500);
}

TEST(Alerts, ABlockedAttackTellsOnlyOnItsSource) {
  const std::string blocked = Eve("192.0.2.10", "10.0.1.10", R"("action":"blocked","severity":2)");
  EXPECT_EQ(RatioOf(kWeb, blocked), 100);
  EXPECT_EQ(RatioOf(kApp, blocked), 0.5);
  std::string allowed = Eve("192.0.2.10", "10.0.1.10", R"("action":"allowed","severity":2.0)");
  EXPECT_EQ(RatioOf(kApp, allowed), 4);
  EXPECT_EQ(RatioOf(kApp, allowed.insert(1, R"("verdict":{"action":"drop"},)")), 0.5);
}

TEST(Alerts, ARulesOwnTargetOverridesThePacketsDirection) {
  const std::string reply = Eve("10.0.1.20", "10.0.1.10",
                                R"("severity":2,"source":{"ip":"10.0.1.10","port":443},)"
                                R"("target":{"ip":"10.0.1.20","port":5432})");
  EXPECT_EQ(RatioOf(kApp, reply), 100);
  EXPECT_EQ(RatioOf(kDb, reply), 4);
}

TEST(Alerts, TrafficThatWasAnsweredShowsAWayInThatTheDescriptionLacks) {
  const auto exposures = [](int answers) {
    std::string probe = Eve("198.51.100.1", "10.0.1.20", R"("severity":3)", 5432);
    probe.insert(1, fmt::format(R"("flow":{{"pkts_toserver":1,"pkts_toclient":{}}},)", answers));
    return ExposuresOf(Must(Assess(Example(probe))));
  };
  EXPECT_THAT(exposures(1), testing::Contains("internet>db sql password"));
  EXPECT_EQ(exposures(0).size(), exposures(1).size() - 1);
}

TEST(Alerts, AHostsNameIsNoAddressEvenIfItLooksHexadecimal) {
  EXPECT_EQ(RatioOf(kDb, R"({"host": "db", "severity": "high"})"), 2000);
  EXPECT_THAT(RefusalOf(Example(R"({"host": "443", "severity": 1})")), HasSubstr("'443'"));
}

TEST(Alerts, SlipsInTheShortFormAreRefused) {
  for (const auto& [members, words] :
       {std::pair(R"("dest": "db", "severity": 1)", "has no 'dest'"),
        std::pair(R"("host": "db", "severity": 1)", "another word"),
        std::pair(R"("severity": 10)", "1, the gravest"),
        std::pair(R"("severity": 1, "blocked": "yes")", "true or false"),
        std::pair(R"("severity": 1, "port": "ssh")", "is a number")}) {
    EXPECT_THAT(RefusalOf(Example(fmt::format(R"({{"source": "web", {}}})", members))),
                HasSubstr(words));
  }
}

TEST(Alerts, CommentsAreSkippedAndALogMayEndAnywhere) {
  const std::string line = Eve("192.0.2.10", "203.0.113.9", R"("severity":2)");
  for (size_t kept = 0; kept <= line.size(); ++kept)
    EXPECT_EQ(RatioOf(kWeb, "# Monday\n" + line + line.substr(0, kept)), 100) << kept;
}

TEST(Assumptions, MisspeltTagsAndWaysDoNotPassUnseen) {
  IncidentFiles files = Example();
  files.network.bytes.erase(files.network.bytes.find("critical") + 4, 1);
  EXPECT_THAT(Must(Assess(files)).costs.notes, ElementsAre(HasSubstr("did you mean 'critical'")));
  files.probabilities = {"p", R"({"ways": {"exploits": 0.9}})"};
  EXPECT_THAT(RefusalOf(files), HasSubstr("'exploits', which no rule names"));
}

TEST(Alerts, WhatIsLeftOutIsNoted) {
  const std::string log = "\xEF\xBB\xBF{\"event_type\":\"stats\"}\r\n\r\n" +
                          Eve("10.0.2.99", "198.51.100.1", R"("severity":1)") + R"({"event_ty)";
  EXPECT_THAT(Must(Assess(Example(log))).alerts.notes,
              ElementsAre(HasSubstr("such as 10.0.2.99"), HasSubstr("1 alert concerned none"),
                          HasSubstr("log:4 is cut short")));
}

TEST(Alerts, AMistakeIsPlaced) {
  EXPECT_THAT(RefusalOf(Example("\n{\"host\": \"wbe\", \"severity\": 1}")),
              testing::AllOf(HasSubstr("log:2"), HasSubstr("did you mean 'web'")));
  EXPECT_THAT(RefusalOf(Example(R"({"host": "web"})")), HasSubstr("needs a severity"));
  EXPECT_THAT(RefusalOf(Example("{\n\"host\": \"web\"}")),
              HasSubstr("one JSON object on each line"));
}

IncidentFiles WithHosts(const std::string& hosts, const std::string& alerts = "") {
  return {{"net", R"({"subnets": {"all": "10.0.0.0/8", "lab": ["10.0.0.64/26", "2001:db8::/32"]},)"
                  R"( "hosts": {)" +
                      hosts + "}}"},
          {"log", alerts}};
}

TEST(Network, AnAddressBelongsToItsNarrowestRangeInAnySpelling) {
  const Assessment made = Must(Assess(WithHosts(
      R"("a": {"address": ["10.0.0.127", "2001:db8::1"]}, "b": {"address": "10.0.0.128"})",
      Eve("2001:0db8:0000:0000:0000:0000:0000:0001", "2001:db8::2", R"("severity":1)"))));
  EXPECT_EQ(made.site.places[made.site.hosts[0].subnet], "lab");
  EXPECT_EQ(made.site.places[made.site.hosts[1].subnet], "all");
  EXPECT_EQ(made.alerts.hosts[0].alerts, 1);
}

TEST(Network, AMistakeIsNamed) {
  for (const auto& [hosts, words] :
       {std::pair(R"("a": {"address": "192.0.2.1"})", "in no subnet's range"),
        std::pair(R"("a": {"address": "10.0.0.256"})", "no IP address"),
        std::pair(R"("a": {"address": "10.0.0.1"}, "b": {"address": "10.0.0.1"})",
                  "has 10.0.0.1 too"),
        std::pair(R"("a": {"address": "10.0.0.1", "vulnerable": "ftp"})", "does not run 'ftp'"),
        std::pair(R"("a": {"address": "10.0.0.1", "trusts": "lab"})", "only hosts"),
        std::pair(R"("a": {"adress": "10.0.0.1"})", "did you mean 'address'"),
        std::pair(R"("Internet": {})", "may be called")})
    EXPECT_THAT(RefusalOf(WithHosts(hosts)), HasSubstr(words));
}

TEST(Costs, AFileChangesWhatItNamesAndAStrayNameIsNoted) {
  IncidentFiles files = Example();
  files.costs = {"c", R"({"block_host": {"WEB": 7, "wbe": 1}})"};
  const Assessment made = Must(Assess(files));
  EXPECT_EQ(made.outbreak.model.actions[1 + kWeb].cost, 7);
  EXPECT_EQ(made.outbreak.model.actions[1 + kDb].cost, 10000);
  EXPECT_THAT(made.costs.notes, ElementsAre(HasSubstr("'wbe'")));
  files.costs = {"c", R"({"contained": 40})"};
  EXPECT_THAT(RefusalOf(files), HasSubstr("from 0 to 1"));
}

TEST(LargeNetworks, AreEstimatedAndStopAtALimit) {
  Random random(1);
  IncidentFiles files = test::RandomIncident({test::IncidentShape::Rules::kRing, 10}, random);
  files.alerts.bytes =
      R"({"host": "h77", "severity": 1, "category": "A Network Trojan was detected"})";
  const Assessment made = Must(Assess(files));
  EXPECT_GT(made.appraisal.samples, 0);
  EXPECT_THAT(made.outbreak.responses[made.ranking[0]].target, testing::AnyOf("h77", "n7"));
  Context limited({.memory_bytes = 100'000});
  EXPECT_FALSE(Assessment::Make(files, limited).ok());
  EXPECT_EQ(limited.stop_reason(), Outcome::kOutOfMemory);
}

}  // namespace
}  // namespace lyceum::intrusion
