// Each test makes the calls of one tool, in its order and with its habits.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/support/http_socket.h"
#include "tests/support/lab.h"
#include "tests/support/planning_tasks.h"

namespace lyceum::test {
namespace {

using Json = nlohmann::json;
using testing::HasSubstr;
using testing::Not;

constexpr const char* kJson = "Content-Type: application/json\r\n";
constexpr const char* kBrowser =
    "Content-Type: application/json\r\nUser-Agent: Mozilla\r\nOrigin: https://editor.example\r\n";
constexpr const char* kAdaptor = R"({"adaptor":"planning_editor_adaptor"})";

class PddlToolsTest : public testing::Test {
 protected:
  PddlToolsTest() {
    const std::string address(absl::StripAsciiWhitespace(lab_.Out("as ada key address")));
    base_ = address.substr(lab_.server().url().size());
  }

  static Json Body(const TaskText& task, const std::string& plan = "") {
    return {{"domain", task.domain}, {"problem", task.problem}, {"plan", plan}};
  }
  Json Reply() {
    answer_ = socket_.Receive();
    EXPECT_THAT(answer_.headers["content-type"], testing::StartsWith("application/json"));
    return Json::parse(answer_.body);
  }
  Json Get(const std::string& path) {
    socket_.Send(fmt::format("GET {} HTTP/1.1\r\nHost: localhost\r\n\r\n", path));
    return Reply();
  }
  Json Post(const std::string& path, const std::string& body, const char* headers = kJson) {
    socket_.Post(path, headers, body);
    return Reply();
  }
  static Json Poll(const std::function<Json()>& ask) {
    Json reply = ask();
    while (reply.value("status", "") == "PENDING") reply = ask();
    return reply;
  }
  Json InEditor(const std::string& route, const Json& body) {
    const std::string check = Post(base_ + route, body.dump(), kBrowser)["result"];
    return Poll([&] { return Post(base_ + check, kAdaptor, kBrowser); });
  }

  Lab lab_;
  std::string base_;
  HttpSocket socket_{lab_.server().url()};
  HttpAnswer answer_;
  TaskText blocks_ = Example("blocks");
};

TEST_F(PddlToolsTest, TheVsCodeExtensionMiscountsItsBodyAndPollsAtTheRoot) {
  const Json packages = Get(base_ + "/package");
  for (const auto& [key, package] : packages.items()) {
    EXPECT_EQ(package["package_name"], key);
    EXPECT_EQ(package["endpoint"]["services"].front()["args"][1]["name"], "problem");
  }
  // Two bytes for one unit, three for one, and four for two.
  blocks_.domain += "; \u00e9 \u4e16 \U0001F600";
  const std::string body = Body(blocks_).dump();
  socket_.Send(
      fmt::format("POST {}/package/lyceum/solve HTTP/1.1\r\nHost: localhost\r\n{}Content-Length: "
                  "{}\r\n\r\n{}",
                  base_, kJson, body.size() - 5, body));
  const Json submitted = Reply();
  EXPECT_FALSE(submitted.contains("status"));
  const Json done = Poll([&] { return Get(submitted["result"]); });
  EXPECT_EQ(done["status"], "ok");
  lab_.folder().Write("plan", done["result"]["output"]["sas_plan"].get<std::string>());
  EXPECT_EQ(lab_.Out("lyceum validate $BLOCKS $T/plan"), "valid: 6 steps, cost 6\n");
  EXPECT_TRUE(Post(base_ + "/package/lyceum/solve", body).contains("result"));  // Counted rightly.
}

TEST_F(PddlToolsTest, TheWebEditorGetsStepsWithTheirActions) {
  socket_.Send(fmt::format(
      "OPTIONS {}/package HTTP/1.1\r\nHost: localhost\r\nOrigin: https://editor.example\r\n"
      "Access-Control-Request-Method: GET\r\nAccess-Control-Request-Headers: content-type\r\n\r\n",
      base_));
  HttpAnswer preflight = socket_.Receive();
  EXPECT_EQ(preflight.headers["access-control-allow-origin"], "https://editor.example");
  EXPECT_EQ(preflight.headers["access-control-allow-headers"], "content-type");
  EXPECT_FALSE(preflight.headers.contains("access-control-allow-credentials"));

  const TaskText task{
      "(define (domain d) (:requirements :adl) (:predicates (p ?x) (q ?x))"
      "  (:action A :parameters (?x) :precondition (exists (?x) (q ?x)) :effect (P ?x)))",
      "(define (problem e) (:domain d) (:objects one two) (:init (q two)) (:goal (p one)))"};
  const Json plan = InEditor("/package/lyceum/solve", Body(task))["plans"][0];
  EXPECT_EQ(plan["cost"], 1);
  EXPECT_EQ(plan["result"]["type"], "full");
  EXPECT_EQ(plan["result"]["plan"][0]["name"], "(a one)");
  EXPECT_EQ(plan["result"]["plan"][0]["action"],
            "(:action a\n  :parameters (one)\n  :precondition (exists (?x) (q ?x))\n"
            "  :effect (p one))");
  const TaskText done{task.domain, "(define (problem e) (:domain d) (:init) (:goal (and)))"};
  EXPECT_EQ(InEditor("/package/optimal/solve", Body(done))["plans"][0]["result"]["type"], "simple");
}

TEST_F(PddlToolsTest, TheWebEditorIsToldWhyAndNeverGetsMarkup) {
  const std::string plan = Contents(ExamplePath("blocks/plan.txt"));
  EXPECT_THAT(InEditor("/package/val/validate", Body(blocks_, plan)).dump(),
              HasSubstr("valid: 6 steps"));
  const Json invalid = InEditor("/package/val/validate", Body(blocks_, "(<img>)"));
  EXPECT_EQ(invalid["status"], "error");
  EXPECT_THAT(answer_.body, testing::AllOf(HasSubstr("&lt;img&gt;"), Not(HasSubstr("<"))));
  blocks_.problem = "(define (problem <b>) (:domain <script>) (:goal (<i>)))";
  EXPECT_EQ(InEditor("/package/lyceum/solve", Body(blocks_))["result"]["parse_status"], "err");
  EXPECT_THAT(answer_.body, Not(HasSubstr("<")));
  Post(base_ + "/solve", Body(blocks_).dump(), kBrowser);
  EXPECT_THAT(answer_.body, testing::AllOf(HasSubstr("&lt;i&gt;"), Not(HasSubstr("<"))));
}

TEST_F(PddlToolsTest, ScriptsUseTheStockNamesAndPollWithAnEmptyPost) {
  for (const auto& [route, file] : {std::pair("/package/lama-first/solve", "sas_plan"),
                                    std::pair("/package/dual-bfws-ffparser/solve", "plan"),
                                    std::pair("/solver/", "sas_plan")}) {
    const std::string check = Post(base_ + route, Body(blocks_).dump())["result"];
    EXPECT_THAT(Poll([&] { return Post(base_ + check, "", ""); })["result"]["output"][file],
                HasSubstr("; cost = 6 (unit cost)\n"));
  }
  EXPECT_EQ(Post(base_ + "/package/tfd/solve", "{}")["Error"], "That package does not exist");
  EXPECT_EQ(Post(base_ + "/package/lama-first/solve", "{}")["Error"],
            "Required argument, domain was not provided");
  EXPECT_EQ(Post(base_ + "/package/lama-first/x", "{}")["Error"],
            "That package does not contain service x");
  EXPECT_EQ(answer_.status, 200);
}

TEST_F(PddlToolsTest, TheOldInterfaceAnswersAtOnce) {
  const Json solved = Post(base_ + "/solve?option", Body(blocks_).dump());
  EXPECT_EQ(solved["result"]["length"], 6);
  std::string plan;
  for (const Json& step : solved["result"]["plan"]) plan += step["name"].get<std::string>();
  EXPECT_EQ(Post(base_ + "/validate", Body(blocks_, plan).dump())["result"]["cost"], 6);
  EXPECT_EQ(Post(base_ + "/validate", Body(blocks_).dump())["result"]["val_status"], "err");
  EXPECT_THAT(lab_.Out(fmt::format("curl -s $LYCEUM_URL{}/solve-and-validate --data-urlencode "
                                   "domain@examples/blocks/domain.pddl --data-urlencode "
                                   "problem@examples/blocks/problem.pddl",
                                   base_)),
              HasSubstr(R"("val_status":"valid")"));
  EXPECT_THAT(Post(base_ + "/solve", R"({"probID": 13})")["result"]["error"],
              HasSubstr("downloads nothing"));
}

TEST_F(PddlToolsTest, AnAddressIsGoodForItsOwnPlanningAlone) {
  const std::string key = base_.substr(3);
  const std::string check = Post(base_ + "/solver", Body(blocks_).dump())["result"];
  lab_.Out("as ada job submit plan $BLOCKS; as ada key create g --service game > $T/game");
  for (const int job : {1, 2}) {
    EXPECT_THAT(
        Poll([&] { return Get(fmt::format("/check/{}.lyceum.{}.guess", key, job)); })["Error"],
        HasSubstr("no such job"));
  }
  for (const char* holder : {"ada", "game"}) {
    Get(fmt::format("/k/{}/package", lab_.As(holder).token.value_or("")));
    EXPECT_EQ(answer_.status, 403);
  }
  EXPECT_THAT(lab_.Err("lyceum job list --token " + key), HasSubstr("PlanningService alone"));
  lab_.Out("as ta admin service planning off");
  EXPECT_THAT(Post(base_ + "/solver", Body(blocks_).dump())["Error"], HasSubstr("switched"));
  lab_.Out("as ada key revoke pddl-tools");
  Get(check);
  EXPECT_EQ(answer_.status, 403);
  EXPECT_THAT(lab_.server().process().err(), Not(HasSubstr("lyc_")));
}

}  // namespace
}  // namespace lyceum::test
