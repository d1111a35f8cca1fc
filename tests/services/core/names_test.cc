#include <gtest/gtest.h>

#include "services/core/name_index.h"
#include "services/core/words.h"

namespace lyceum {
namespace {

TEST(NameIndex, IgnoresCaseOnlyWhereThatIsUnambiguous) {
  for (const int others : {0, 100}) {
    NameIndex names(std::vector<std::string>{"AA", "Aa", "Rain"});
    for (int i = 0; i < others; ++i) names.Add(std::to_string(i));
    EXPECT_FALSE(names.Add("Rain"));
    EXPECT_EQ(names.Find("Aa"), 1);
    EXPECT_EQ(names.Find("rAIN"), 2);
    EXPECT_EQ(names.Find("aa"), std::nullopt);
    EXPECT_EQ(names.Hint("Rian"), "did you mean 'Rain'?");
  }
}

TEST(Trimmed, RemovesNoBreakSpacesButNoPartOfALetter) {
  EXPECT_EQ(Trimmed(" \t\u00A0a b\u00A0\r\n"), "a b");
  EXPECT_EQ(Trimmed("voil\u00E0"), "voil\u00E0");  // Both end with the byte A0.
}

}  // namespace
}  // namespace lyceum
