#include <gmock/gmock.h>

#include <csignal>

#include "lyceum/v1/artifacts.pb.h"
#include "lyceum/v1/catalog.pb.h"
#include "services/runtime/sha256.h"
#include "tests/support/test_server.h"

namespace lyceum::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::Not;

absl::Status List(const TestServer& server, const std::string& token) {
  return server.Call<v1::ListAlgorithmsResponse>(v1::ListAlgorithmsRequest(), {.token = token})
      .status();
}

std::string HttpStatus(Words arguments) {
  arguments.insert(arguments.begin(), {"curl", "-s", "-o", "/dev/null", "-w", "%{http_code}"});
  return RunProgram(arguments).out;
}

TEST(Defaults, EveryCallWantsATokenThatAllowsIt) {
  const TestServer server;
  EXPECT_THAT(server.address(), testing::StartsWith("127.0.0.1:"));
  EXPECT_TRUE(absl::IsUnauthenticated(List(server, "")));
  EXPECT_TRUE(absl::IsUnauthenticated(List(server, "lyc_guess")));
  EXPECT_TRUE(absl::IsPermissionDenied(List(server, server.Token("metrics"))));
  EXPECT_TRUE(List(server, server.Token("admin")).ok());
}

TEST(Defaults, MetricsWantATokenAndALoopbackName) {
  const TestServer server;
  const std::string page = server.url() + "/metrics";
  EXPECT_EQ(HttpStatus({page}), "401");
  EXPECT_EQ(HttpStatus({page, "--oauth2-bearer", server.Token("metrics")}), "200");
  EXPECT_EQ(
      HttpStatus({page, "--oauth2-bearer", server.Token("metrics"), "-H", "Host: other.example"}),
      "421");
}

TEST(Defaults, TheTokenIsInOnePrivateFileAndNowhereElse) {
  TestServer server;
  const std::string token = server.Token("admin");
  ASSERT_TRUE(List(server, token).ok());
  EXPECT_THAT(server.process().err(),
              HasSubstr("event=call method=lyceum.v1.CatalogService.ListAlgorithms user=admin"));
  EXPECT_THAT(server.process().out() + server.process().err(), Not(HasSubstr(token)));
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(server.data_dir())) {
    EXPECT_EQ(entry.status().permissions() & (fs::perms::group_all | fs::perms::others_all),
              fs::perms::none)
        << entry;
    if (entry.is_directory()) continue;
    EXPECT_EQ(Contents(entry).find(token) != std::string::npos,
              entry.path().filename() == "admin.token")
        << entry;
  }
}

TEST(Defaults, PlainTextBeyondLoopbackNeedsAFlag) {
  const Finished server = RunProgram({"lyceumd"}, {"LYCEUM_HOST=0.0.0.0", "LYCEUM_INSECURE=false"});
  EXPECT_EQ(server.status, 2);
  EXPECT_THAT(server.err, HasSubstr("--insecure"));
  // This address is not loopback by name, yet it leads to a server of the test's own.
  const TestServer own;
  const std::string address = "0.0.0.0" + own.address().substr(own.address().find(':'));
  EXPECT_EQ(
      RunProgram({"lyceum", "list", "--server", address, "--token", own.Token("admin")}).status, 2);
}

TEST(Defaults, ASecondServerSharesNeitherThePortNorTheDirectory) {
  const TestServer first;
  const std::string port = first.address().substr(first.address().find(':') + 1);
  EXPECT_THAT(RunProgram({"lyceumd", "--grpc-port", port, "--http-port", "0"}).err,
              HasSubstr("cannot listen"));
  EXPECT_THAT(RunProgram({"lyceum", "serve", "--data-dir", first.data_dir(), "--grpc-port", "0",
                          "--http-port", "0"})
                  .err,
              HasSubstr("another server is using"));
}

TEST(Tls, ServesBothPortsToClientsThatTrustIt) {
  const Scratch scratch;
  const std::string cert = scratch.path() / "cert.pem";
  const std::string key = scratch.path() / "key.pem";
  ASSERT_EQ(RunProgram({"openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt",
                        "ec_paramgen_curve:P-256", "-nodes", "-subj", "/CN=test", "-addext",
                        "subjectAltName=IP:127.0.0.1", "-out", cert, "-keyout", key})
                .status,
            0);
  const TestServer server({"--tls-cert", cert, "--tls-key", key});
  EXPECT_EQ(RunProgram({"lyceum", "list", "--tls-ca", cert}, server.ClientVariables()).status, 0);
  EXPECT_EQ(RunProgram({"lyceum", "list", "--tls"}, server.ClientVariables()).status, 1);
  EXPECT_EQ(RunProgram({"lyceum", "list"}, server.ClientVariables()).status, 1);
  EXPECT_EQ(HttpStatus({"--cacert", cert, server.url() + "/healthz"}), "200");
}

TEST(Artifacts, AnUploadAndItsTokenSurviveAKill) {
  const Scratch data;
  v1::UploadChunkRequest chunk;
  chunk.set_sha256(Sha256("abcdef"));
  chunk.set_size(6);
  chunk.set_data("abc");
  TestServer first({}, data.path());
  const CallOptions as_before{.token = first.Token("admin")};
  Must(first.Call<v1::UploadChunkResponse>(chunk));
  kill(first.process().pid(), SIGKILL);
  first.process().Wait();

  const TestServer second({}, data.path());
  chunk.set_offset(3);
  chunk.set_data("def");
  EXPECT_TRUE(Must(second.Call<v1::UploadChunkResponse>(chunk, as_before)).complete());
  v1::CreateReferenceRequest name;
  name.set_name("letters");
  name.set_sha256(chunk.sha256());
  v1::DownloadChunkRequest download;
  download.set_sha256(Must(second.Call<v1::Reference>(name)).sha256());
  EXPECT_EQ(Must(second.Call<v1::DownloadChunkResponse>(download)).data(), "abcdef");
}

}  // namespace
}  // namespace lyceum::test
