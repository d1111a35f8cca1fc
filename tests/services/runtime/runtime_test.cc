#include <gmock/gmock.h>

#include <cmath>

#include "services/all_services.h"
#include "services/runtime/rendezvous.h"
#include "services/runtime/run_limits.h"
#include "services/runtime/sha256.h"
#include "services/runtime/source.h"
#include "tests/support/planning_tasks.h"
#include "tests/support/process.h"

namespace lyceum {
namespace {

using test::Must;

absl::StatusOr<SourceText> Load(const std::string& bytes, uint64_t memory_bytes = UINT64_MAX) {
  v1::Source source;
  source.set_data(bytes);
  Context context({.memory_bytes = memory_bytes});
  return LoadSource(source, "file", context);
}

std::string OutputOf(const std::string& script) {
  return test::RunProgram({"sh", "-c", script}).out;
}

TEST(Source, ReadsWhatGzipWroteEvenInSeveralParts) {
  EXPECT_EQ(Must(Load(OutputOf("printf one | gzip; printf two | gzip"))).bytes, "onetwo");
}

TEST(Source, RefusesGzipThatIsCutShort) {
  const std::string whole = OutputOf("seq 1000 | gzip");
  EXPECT_EQ(ReasonOf(Load(whole.substr(0, whole.size() - 4)).status()), "INVALID_SOURCE");
}

TEST(Source, RefusesGzipThatExpandsPastTheLimit) {
  const std::string megabyte = OutputOf("head -c 1048576 /dev/zero | gzip");
  std::string bomb;
  for (int i = 0; i < 257; ++i) bomb += megabyte;
  EXPECT_EQ(ReasonOf(Load(bomb).status()), "SOURCE_TOO_LARGE");
  EXPECT_LT(Must(Load(bomb, 1 << 20)).bytes.size(), 1 << 20);
}

TEST(Source, NamesAnEncodingThatItCannotRead) {
  EXPECT_THAT(MessageOf(Load("\xFF\xFE(").status()), testing::HasSubstr("UTF-16"));
}

TEST(Sha256, MatchesTheStandardsExample) {
  EXPECT_EQ(Sha256("abc"), "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
}

constexpr LimitPolicy kPolicy{.default_seconds = 60,
                              .max_seconds = 100,
                              .default_memory_mb = 2048,
                              .max_memory_mb = 1000,
                              .max_threads = 2};

TEST(Limits, ZeroMeansTheDefaultWithinTheMaximum) {
  v1::SolveRequest request;
  const v1::RunOptions limits = Must(ResolveLimits(request, kPolicy));
  EXPECT_EQ(limits.time_limit_seconds(), 60);
  EXPECT_EQ(limits.memory_limit_mb(), 1000);
  EXPECT_EQ(limits.threads(), 1);
}

TEST(Limits, RefuseATimeThatIsTooLongOrNoTime) {
  for (const double seconds : {101.0, -1.0, std::nan(""), HUGE_VAL}) {
    v1::SolveRequest request;
    request.mutable_run()->set_time_limit_seconds(seconds);
    EXPECT_EQ(ReasonOf(ResolveLimits(request, kPolicy).status()), "INVALID_LIMIT") << seconds;
  }
}

TEST(Addresses, OnlyLoopbackCountsAsLoopback) {
  for (const char* address : {"localhost:1", "127.0.0.1:1", "127.9.9.9", "[::1]:1"}) {
    EXPECT_TRUE(IsLoopback(HostOf(address))) << address;
  }
  for (const char* address :
       {"0.0.0.0:1", "127.0.0.1.example:1", "localhost.example", "[::]:1", ""}) {
    EXPECT_FALSE(IsLoopback(HostOf(address))) << address;
  }
}

TEST(Catalog, PagesAddUpToTheWholeList) {
  const Operation& list = AllServices().operations().back();
  v1::ListAlgorithmsRequest request;
  request.set_kind("heuristic");
  request.set_page_size(3);
  std::vector<std::string> names;
  do {
    v1::ListAlgorithmsResponse page;
    ASSERT_TRUE(list.Execute(request, page, {}).ok());
    ASSERT_LE(page.algorithms_size(), 3);
    for (const v1::Algorithm& algorithm : page.algorithms()) names.push_back(algorithm.name());
    request.set_page_token(page.next_page_token());
  } while (!request.page_token().empty());
  EXPECT_THAT(names, testing::ElementsAre("ff", "add", "landmarks", "goal-count", "lm-cut", "scp",
                                          "max", "level", "blind"));
}

}  // namespace
}  // namespace lyceum
