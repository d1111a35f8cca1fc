#include "services/games/checkers/pdn.h"

#include <gmock/gmock.h>

#include "absl/strings/str_join.h"
#include "services/core/random.h"
#include "tests/support/scratch.h"

namespace lyceum::games::checkers {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// A line a game.
std::vector<std::string> Read(const std::string& text) {
  std::vector<std::string> games;
  for (const Record& record : test::Must(ReadPdn({"a.pdn", text})))
    games.push_back(record.position + "|" + absl::StrJoin(record.moves, " "));
  return games;
}

std::string Refusal(const std::string& text) {
  return MessageOf(ReadPdn({"a.pdn", text}).status());
}

constexpr std::string_view kAnnotated =
    "\xEF\xBB\xBF% from a club's archive\r\nSpring match\r\n\r\n[Event \"The \"Old\" [Cup]\"]\r\n"
    "[GameType \"21,B,8,8,N1,0\"]\r\n1.\r\n11-15! {a (comment} 22 - 18 $2 (1... 23-19 {)} (24-20))"
    " 2.15x22* ; forced\r\n2... 25x18?! 1/2-1/2\r\n";

TEST(Pdn, KeepsTheMainLineAlone) {
  EXPECT_THAT(Read(std::string(kAnnotated)), ElementsAre("|11-15 22-18 15x22 25x18"));
}

TEST(Pdn, AGameEndsAtItsResultOrAtTheNextTags) {
  EXPECT_THAT(Read("1-5 1-0 1-10 0-1 9-13 * [Event \"a\"] 9-14 [Event \"b\"][fen \"W:W9:B5.\"]\n"
                   "[Event \"c\"] 1-1 10-14"),
              ElementsAre("|1-5", "|1-10", "|9-13", "|9-14", "W:W9:B5.|", "|", "|10-14"));
}

TEST(Pdn, AGameEndsWhereTheNumbersStartAgain) {
  EXPECT_THAT(Read("1. 11-15 1... 23-19 2. 8-11\n\n1. 9-13"),
              ElementsAre("|11-15 23-19 8-11", "|9-13"));
}

TEST(Pdn, ErrorsGiveTheLineAndColumn) {
  EXPECT_THAT(Refusal("1. 11-15\n  {open"), HasSubstr("a.pdn:2:3: error: this comment never ends"));
  EXPECT_THAT(Refusal("11-15 (9-13"), HasSubstr("1:7: error: this variation never ends"));
  EXPECT_THAT(Refusal("11-15 22 18"), HasSubstr("1:7: error: expected a move"));
  EXPECT_THAT(Refusal("11-15 22-"), HasSubstr("1:7: error: this move lacks its last square"));
  EXPECT_THAT(Refusal("Game one: 11-15 22-18"), HasSubstr("1:1: error: expected a move"));
  EXPECT_THAT(Refusal("\n[Event \"open\n11-15"), HasSubstr("2:1: error: a tag is like"));
  EXPECT_THAT(Refusal("[FEN \"B:W40:B1\"]"), HasSubstr("1:1: error: '40' is not a square"));
  EXPECT_THAT(Refusal("[GameType \"20\"] 32-28"), HasSubstr("GameType other than 21"));
  EXPECT_THAT(Refusal(" {nothing} "), HasSubstr("holds no game"));
}

TEST(Pdn, WritesTagsNumbersAndTheResult) {
  EXPECT_EQ(WritePdn({"W:W22:B10", {"22-18", "10-14", "18x9"}}, -1),
            "[GameType \"21\"]\n[Result \"0-1\"]\n[FEN \"W:W22:B10\"]\n"
            "1... 22-18 2. 10-14 18x9 0-1\n");
  const Record long_game{"", std::vector<std::string>(100, "11-15")};
  EXPECT_THAT(Read(WritePdn(long_game, std::nullopt)),
              ElementsAre("|" + absl::StrJoin(long_game.moves, " ")));
}

TEST(Pdn, DamagedFilesAreReadOrRefusedWithAPlace) {
  Random random(1);
  for (int round = 0; round < 3000; ++round) {
    std::string text(kAnnotated.substr(0, 1 + random.Below(kAnnotated.size())));
    text[random.Below(text.size())] = kAnnotated[random.Below(kAnnotated.size())];
    text[random.Below(text.size())] = static_cast<char>(random.Next());
    EXPECT_THAT(Refusal(text), testing::AnyOf("", HasSubstr("a.pdn:")));
  }
}

}  // namespace
}  // namespace lyceum::games::checkers
