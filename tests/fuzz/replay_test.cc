#include <gtest/gtest.h>

#include "tests/fuzz/target.h"

namespace lyceum::fuzz {
namespace {

class Parser : public testing::TestWithParam<size_t> {
 protected:
  const Target& target_ = Targets()[GetParam()];
};

TEST_P(Parser, AcceptsEverySeedButThoseNamedRefused) {
  const auto seeds = target_.Seeds();
  ASSERT_FALSE(seeds.empty());
  for (const auto& [path, bytes] : seeds) {
    const absl::Status verdict = target_.consume(bytes);
    EXPECT_FALSE(IsFault(verdict)) << path << ": " << verdict;
    EXPECT_EQ(verdict.ok(), path.find("/refused_") == std::string::npos) << path << ": " << verdict;
  }
}

TEST_P(Parser, NeverFailsOnASeedThatIsCutShort) {
  constexpr size_t kCuts = 8;
  for (const auto& [path, bytes] : target_.Seeds()) {
    for (size_t cut = 0; cut < kCuts; ++cut) {
      const absl::Status verdict = target_.consume(bytes.substr(0, bytes.size() * cut / kCuts));
      EXPECT_FALSE(IsFault(verdict)) << path << ", cut " << cut << ": " << verdict;
    }
  }
}

// libFuzzer's inputs are too short to overflow a stack.
TEST_P(Parser, NeverFailsOnDeepNestingOrALongChain) {
  for (const auto& [path, bytes] : target_.Seeds()) {
    for (const std::string_view token : {"(", "[", "{", "-", "~", "!", "'", "(and ", "f(", "<a>"}) {
      const size_t at = bytes.rfind(token.front());
      if (at == std::string::npos) continue;
      std::string input = bytes.substr(0, at);
      for (int copy = 0; copy < 100'000; ++copy) input += token;
      const absl::Status verdict = target_.consume(input + bytes.substr(at));
      EXPECT_FALSE(IsFault(verdict)) << path << ", " << token << ": " << verdict;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Fuzz, Parser, testing::Range<size_t>(0, Targets().size()),
                         [](const auto& test) { return Targets()[test.param].name; });

}  // namespace
}  // namespace lyceum::fuzz
