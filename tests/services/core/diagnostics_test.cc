#include "services/core/diagnostics.h"

#include <gmock/gmock.h>

#include "services/core/text.h"

namespace lyceum {
namespace {

TEST(Diagnostics, CountEveryKindOfLineEndAndCharactersNotBytes) {
  const SourceText source{"f", "a\r\nb\rc\n\xC3\xA9\tx y\n"};
  Diagnostics diagnostics;
  diagnostics.Error({&source, 10}, "wrong", "mend it");
  EXPECT_EQ(diagnostics.Sorted().at(0).ToString(),
            "f:4:3: error: wrong; mend it\n  \xC3\xA9 x y\n    ^");
}

TEST(Printable, ReplacesEscapesAndBrokenBytes) {
  EXPECT_EQ(Printable("a\x1b[2J\xE9 \xC3\xA9\n"), "a?[2J? \xC3\xA9 ");
}

TEST(Suggester, OffersOnlyANameThatIsClose) {
  for (const auto& [typed, hint] :
       {std::pair("holdnig", "did you mean 'holding'?"), {"zebra", "none"}}) {
    Suggester suggester(typed);
    for (const char* name : {"clear", "holding", "on"}) suggester.Consider(name);
    EXPECT_EQ(suggester.Hint("none"), hint);
  }
}

}  // namespace
}  // namespace lyceum
