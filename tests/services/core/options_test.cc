#include "services/core/options.h"

#include <gmock/gmock.h>

#include "tests/support/scratch.h"

namespace lyceum {
namespace {

using Form = OptionSpec::Form;

constexpr OptionSpec kRate{.name = "rate", .max = 10, .form = Form::kReal, .default_text = "0.5"};
constexpr OptionSpec kSizes{.name = "sizes",
                            .max = 99,
                            .form = Form::kWholeList,
                            .default_text = OptionSpec::kAutomatic,
                            .min = 1};

absl::StatusOr<OptionValues> Parse(const OptionTexts& given) {
  return OptionValues::Parse({"owner", "", {kRate, kSizes}}, given);
}

TEST(OptionsTest, TakesRealsListsAndTheirDefaults) {
  const OptionValues given = test::Must(Parse({{"rate", "1e-3"}, {"sizes", "64,32"}}));
  EXPECT_EQ(given.GetReal(kRate), 0.001);
  EXPECT_THAT(given.GetList(kSizes), testing::ElementsAre(64, 32));
  const OptionValues usual = test::Must(Parse({{"sizes", "auto"}}));
  EXPECT_EQ(usual.GetReal(kRate), 0.5);
  EXPECT_FALSE(usual.Has(kSizes));
}

TEST(OptionsTest, RefusesValuesOutsideTheirRange) {
  for (const char* rate : {"nan", "inf", "-1", "11", "", "fast"})
    EXPECT_EQ(ReasonOf(Parse({{"rate", rate}}).status()), "INVALID_OPTION") << rate;
  for (const char* sizes : {"0", "1,100", "1.5"})
    EXPECT_EQ(ReasonOf(Parse({{"sizes", sizes}}).status()), "INVALID_OPTION") << sizes;
}

}  // namespace
}  // namespace lyceum
