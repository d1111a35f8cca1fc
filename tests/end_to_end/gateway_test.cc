// Expected statuses and framing are those of https://connectrpc.com/docs/protocol
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <csignal>
#include <nlohmann/json.hpp>

#include "absl/strings/str_replace.h"
#include "services/runtime/json.h"
#include "tests/support/http_socket.h"
#include "tests/support/lab.h"
#include "tests/support/planning_tasks.h"

namespace lyceum::test {
namespace {

using Json = nlohmann::json;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;

constexpr const char* kSolve = "/lyceum.v1.PlanningService/Solve";
constexpr const char* kStreamSolve = "/lyceum.v1.PlanningService/StreamSolve";
constexpr const char* kWhoAmI = "/lyceum.v1.AccountService/WhoAmI";

class GatewayTest : public testing::Test {
 protected:
  explicit GatewayTest(const Words& flags = {}) : lab_(Store::kSqlite, true, flags) {}

  std::string Headers(const std::string& type, const std::string& more = "") const {
    return fmt::format("Authorization: Bearer {}\r\nContent-Type: application/{}\r\n{}",
                       lab_.As("ta").token.value_or(""), type, more);
  }
  HttpSocket Open() const { return HttpSocket(lab_.server().url()); }
  HttpAnswer Post(const std::string& path, const std::string& headers,
                  const std::string& body) const {
    HttpSocket socket = Open();
    socket.Post(path, headers, body);
    return socket.Receive();
  }

  Lab lab_;
};

TEST_F(GatewayTest, EveryMethodIsReachedAndWantsAToken) {
  HttpSocket socket = Open();
  for (const MethodDescriptor* method : AllMethods()) {
    const bool streams = method->server_streaming();
    socket.Post(PathOf(*method),
                streams ? "Content-Type: application/connect+json\r\n"
                        : "Content-Type: application/json\r\n",
                streams ? Envelope("{}") : "{}");
    const HttpAnswer answer = socket.Receive();
    EXPECT_EQ(answer.status, streams ? 200 : 401) << method->name();
    EXPECT_THAT(answer.body, HasSubstr(R"("code":"unauthenticated")")) << method->name();
  }
}

TEST_F(GatewayTest, TheReferenceHasAnExampleThatWorksForEachService) {
  const std::string page = lab_.Out("curl -fsS $LYCEUM_URL/api");
  std::set<std::string> services;
  for (const MethodDescriptor* method : AllMethods()) services.insert(method->service()->name());
  for (const std::string& service : services) {
    SCOPED_TRACE(service);
    const size_t call = page.find(fmt::format("$LYCEUM_URL/lyceum.v1.{}/", service));
    ASSERT_NE(call, std::string::npos);
    const size_t start = page.rfind("<pre>", call) + 5;
    const std::string command = absl::StrReplaceAll(
        page.substr(start, page.find("</pre>", call) - start), {{"&quot;", "\""}, {"&#39;", "'"}});
    const Json reply = Json::parse(lab_.Out("LYCEUM_TOKEN=$(< $T/ta); " + command));
    EXPECT_FALSE(reply.contains("code")) << reply;
    if (service == "JobService") continue;  // The job has no outcome yet.
    EXPECT_EQ(reply.value("outcome", "OUTCOME_SOLVED"), "OUTCOME_SOLVED");
  }
}

TEST_F(GatewayTest, BinaryJsonAndAFormGiveTheSamePlan) {
  const v1::SolveRequest request = Example("blocks").ToRequest();
  v1::SolveResponse binary;
  ASSERT_TRUE(
      binary.ParseFromString(Post(kSolve, Headers("proto"), request.SerializeAsString()).body));
  EXPECT_EQ(binary.cost(), 6);
  const Json plan = Json::parse(Must(ToJson(binary)))["plan"];
  EXPECT_EQ(Json::parse(Post(kSolve, Headers("JSON; charset=utf-8"),
                             Must(ToJson(request)).insert(0, "\xEF\xBB\xBF"))
                            .body)["plan"],
            plan);
  EXPECT_EQ(Json::parse(lab_.Out(fmt::format(
                "gzip < examples/blocks/domain.pddl | curl -s --oauth2-bearer $(< $T/ada) "
                "$LYCEUM_URL{} --data-urlencode domain@- --data-urlencode "
                "problem@examples/blocks/problem.pddl -H 'Transfer-Encoding: chunked'",
                kSolve)))["plan"],
            plan);
}

TEST_F(GatewayTest, AStreamEndsWithItsResultOrItsError) {
  v1::SolveRequest request = EndlessTask().ToRequest();
  request.mutable_run()->set_time_limit_seconds(0.35);
  const HttpAnswer answer =
      Post(kStreamSolve, Headers("connect+json"), Envelope(Must(ToJson(request))));
  EXPECT_EQ(answer.headers.at("content-type"), "application/connect+json");
  EXPECT_EQ(answer.body.substr(5, 11), R"({"progress")");
  EXPECT_THAT(answer.body, HasSubstr("OUTCOME_OUT_OF_TIME"));
  EXPECT_THAT(answer.body, EndsWith(std::string("\2\0\0\0\2{}", 7)));

  const HttpAnswer failed = Post(kStreamSolve, Headers("connect+proto"), Envelope(""));
  EXPECT_EQ(failed.status, 200);
  EXPECT_EQ(failed.body[0], 2);
  const Json end = Json::parse(failed.body.substr(5));
  EXPECT_EQ(end["error"]["code"], "invalid_argument");
  EXPECT_EQ(end["metadata"]["lyceum-reason"], Json::array({"INVALID_SOURCE"}));
}

TEST_F(GatewayTest, MistakesAreNamed) {
  const std::string form = Headers("x-www-form-urlencoded");
  const std::vector<std::tuple<HttpAnswer, int, std::string>> cases = {
      {Post(kSolve, Headers("json"), R"({"domian": {}})"), 400, "domian"},
      {Post(kSolve, Headers("json"), std::string(100'000, '[')), 400, "SolveRequest"},
      {Post(kSolve, Headers("xml"), "<a/>"), 415, "JSON"},
      {Post(kStreamSolve, Headers("json"), "{}"), 415, "Solve takes plain JSON"},
      {Post(kStreamSolve, Headers("connect+json"), "{}"), 200, "envelope"},
      {Post(kSolve, Headers("json", "Content-Encoding: br\r\n"), "{}"), 501, "identity"},
      {Post(kSolve, Headers("json", "Connect-Timeout-Ms: 1s\r\n"), "{}"), 400, "number"},
      {Post("/lyceum.v1.PlanningService/solv", Headers("json"), "{}"), 404, "did you mean"},
      {Post(kSolve, form, "{}"), 400, "--json"},
      {Post(kSolve, form, "planer=x"), 400, "planner"},
      {Post(kSolve, form, "planner=100%"), 400, "--data-urlencode"},
      {Post(kSolve, form, "run.seed=010"), 400, "'010' is no uint64"},
      {Post(kSolve, form, "run=1"), 400, "has parts"},
      {Post(kSolve, form, "options.a%3cb=1"), 400, "a<b"},
      {Post(kSolve, form, "planner=%ff"), 400, "UTF-8"}};
  for (const auto& [answer, status, words] : cases) {
    EXPECT_EQ(answer.status, status) << answer.body;
    EXPECT_THAT(answer.body, HasSubstr(words));
  }
}

TEST_F(GatewayTest, ABodyPastTheLimitIsRefusedHoweverItIsSent) {
  for (const char* manner : {"", "-H Expect:", "-H 'Transfer-Encoding: chunked'"}) {
    EXPECT_THAT(
        lab_.Out(fmt::format("head -c 17000000 /dev/zero > $T/big; curl -s -w %{{http_code}} "
                             "--oauth2-bearer $(< $T/ada) $LYCEUM_URL{} --json @$T/big {}",
                             kSolve, manner)),
        EndsWith("at most 16777216 bytes\"}413"));
  }
  EXPECT_THAT(lab_.Out(fmt::format("curl -s $LYCEUM_URL{} --json @$T/big", kSolve)),
              HasSubstr("wants a token"));
  TaskText padded = Example("blocks");
  padded.domain.append(15'000'000, ' ');
  EXPECT_EQ(Post(kSolve, Headers("proto"), padded.ToRequest().SerializeAsString()).status, 200);
}

TEST_F(GatewayTest, StalledUploadsUseUpOnlyTheirOwnersShare) {
  std::vector<HttpSocket> stalled;
  const std::string announcement =
      fmt::format("POST {} HTTP/1.1\r\nHost: localhost\r\n{}\r\n", kSolve,
                  Headers("json", "Content-Length: 16000000\r\nExpect: 100-continue\r\n"));
  for (int i = 0; i < 5; ++i) {
    stalled.push_back(Open());
    stalled.back().Send(announcement);
    EXPECT_EQ(stalled.back().Head().status, i < 4 ? 100 : 429);
  }
  EXPECT_THAT(lab_.Out("head -c 9000000 /dev/zero | curl -s --oauth2-bearer $(< $T/ada) --json @- "
                       "$LYCEUM_URL/lyceum.v1.PlanningService/Solve"),
              HasSubstr("no SolveRequest"));
}

TEST_F(GatewayTest, AClientThatLeavesFreesItsWorker) {
  for (const bool streams : {false, true}) {
    std::optional<HttpSocket> socket = Open();
    const std::string request = EndlessTask().ToRequest().SerializeAsString();
    streams ? socket->Post(kStreamSolve, Headers("connect+proto"), Envelope(request))
            : socket->Post(kSolve, Headers("proto"), request);
    ASSERT_TRUE(lab_.server().EventuallyBusy(1));
    socket.reset();
    EXPECT_TRUE(lab_.server().EventuallyBusy(0));
  }
}

TEST_F(GatewayTest, ADeadlineEndsWorkAndWaiting) {
  const std::string soon = Headers("json", "Connect-Timeout-Ms: 100\r\n");
  EXPECT_THAT(Post(kSolve, soon, Must(ToJson(EndlessTask().ToRequest()))).body,
              testing::AnyOf(HasSubstr("OUTCOME_OUT_OF_TIME"), HasSubstr("deadline_exceeded")));
  lab_.folder().Write("d", EndlessTask().domain);
  lab_.folder().Write("p", EndlessTask().problem);
  lab_.Out("as ta job submit plan $T/d $T/p");
  EXPECT_EQ(Post("/lyceum.v1.JobService/WaitJob", soon, R"({"id": 1})").status, 504);
}

TEST_F(GatewayTest, ACallInHandIsFinishedOnSigterm) {
  v1::SolveRequest request = EndlessTask().ToRequest();
  request.mutable_run()->set_time_limit_seconds(0.5);
  HttpSocket socket = Open();
  socket.Post(kStreamSolve, Headers("connect+json"), Envelope(Must(ToJson(request))));
  ASSERT_EQ(socket.Head().status, 200);
  kill(lab_.server().process().pid(), SIGTERM);
  std::string body;
  for (std::string chunk = socket.Chunk(); !chunk.empty(); chunk = socket.Chunk()) body += chunk;
  EXPECT_THAT(body, HasSubstr("OUTCOME_OUT_OF_TIME"));
  EXPECT_EQ(lab_.server().process().Wait().status, 0);
}

class ConfiguredGatewayTest : public GatewayTest {
 protected:
  ConfiguredGatewayTest()
      : GatewayTest({"--idle-time", "0.3", "--allow-origin", "https://Game.example:443/",
                     "--public-url", "https://lab.example"}) {}
};

TEST_F(ConfiguredGatewayTest, AStalledClientIsCutOff) {
  for (const char* start : {"", "POST / HT", "POST / HTTP/1.1\r\nContent-Length: 9\r\n\r\n{"}) {
    HttpSocket socket = Open();
    socket.Send(start);
    EXPECT_EQ(socket.Receive().status, 0);
  }
}

TEST_F(ConfiguredGatewayTest, OnlyItsOwnAndAllowedPagesMayCall) {
  const auto from = [&](const std::string& origin) {
    return Post(kWhoAmI, Headers("json", fmt::format("Origin: {}\r\n", origin)), "{}");
  };
  for (const char* origin : {"http://localhost", "https://lab.example", "https://game.example"})
    EXPECT_EQ(from(origin).headers["access-control-allow-origin"], origin);
  for (const char* origin : {"http://localhost:1", "null", "https://game.example.org"}) {
    EXPECT_EQ(from(origin).status, 403) << origin;
    EXPECT_FALSE(from(origin).headers.contains("access-control-allow-origin"));
  }
  EXPECT_EQ(lab_.Out("for name in lab.example other.example; do curl -so /dev/null -w "
                     "'%{http_code} ' -H \"Host: $name\" $LYCEUM_URL/api; done"),
            "200 421 ");
  EXPECT_THAT(lab_.Out("as ada web"), testing::StartsWith("https://lab.example/#code="));
}

class SignInTest : public testing::TestWithParam<Store> {};

TEST_P(SignInTest, ACodeWorksOnceAndItsSessionEndsWithTheToken) {
  Lab lab(GetParam());
  const std::string call = "curl -s $LYCEUM_URL/lyceum.v1.AccountService/";
  const auto sign_in = [&](const std::string& link) {
    const std::string code(absl::StripAsciiWhitespace(link.substr(link.find('=') + 1)));
    EXPECT_THAT(lab.Err("lyceum whoami --token " + code), HasSubstr("does not know"));
    return Json::parse(lab.Out(fmt::format("{}SignIn -d code={}", call, code))).value("token", "");
  };
  const std::string link = lab.Out("as ada web");
  EXPECT_THAT(link, testing::StartsWith(lab.server().url() + "/#code="));
  EXPECT_THAT(lab.Out("as ada web --server ${LYCEUM_SERVER/127.0.0.1/localhost}"),
              testing::StartsWith("http://localhost:"));
  const std::string first = sign_in(link);
  EXPECT_EQ(sign_in(link), "");
  EXPECT_EQ(sign_in("=" + first + "x"), "");
  const std::string second = sign_in(lab.Out("as ada web"));
  const std::string unused = lab.Out("as ada web");
  lab.Out(fmt::format("{}SignOut --json {{}} --oauth2-bearer {}", call, first));
  EXPECT_THAT(lab.Err("lyceum whoami --token " + first), HasSubstr("does not know"));
  EXPECT_THAT(lab.Out("lyceum whoami --token " + second), HasSubstr("ada"));
  lab.Out("as ta user reissue ada");
  EXPECT_THAT(lab.Err("lyceum whoami --token " + second), HasSubstr("does not know"));
  EXPECT_EQ(sign_in(unused), "");
  EXPECT_THAT(lab.server().process().err(), Not(HasSubstr("lyc_")));
}

LYCEUM_ON_EACH_STORE(SignInTest);

}  // namespace
}  // namespace lyceum::test
