#include "services/learning/data/tokenizer.h"

#include <gmock/gmock.h>

#include <cctype>

#include "services/core/random.h"
#include "services/core/text.h"

namespace lyceum::learning {
namespace {

using testing::ElementsAre;

std::vector<std::string> Words(std::string_view text) {
  Tokenizer tokenizer;
  std::vector<std::string> words;
  while (!text.empty()) {
    for (const std::string_view word : tokenizer.Take(text)) words.emplace_back(word);
  }
  return words;
}

TEST(TokenizerTest, CutsAtAllButLettersAndDigits) {
  EXPECT_THAT(Words("Don't e-mail R2D2@Home_2!"),
              ElementsAre("don", "t", "e", "mail", "r2d2", "home", "2"));
  EXPECT_THAT(Words("«oui»—non\u00a0si"), ElementsAre("oui", "non", "si"));
}

// From Unicode's CaseFolding.txt and its compatibility decompositions.
TEST(TokenizerTest, FoldsCaseAndForm) {
  EXPECT_THAT(Words("Straße ΟΔΟΣ οδος МОСКВА ﬁn ＡＢ１"),
              ElementsAre("strasse", "οδοσ", "οδοσ", "москва", "fin", "ab1"));
  EXPECT_THAT(Words("CAFE\u0301 caf\u00e9 hy\u00adphen"),
              ElementsAre("caf\u00e9", "caf\u00e9", "hyphen"));
}

TEST(TokenizerTest, KeepsMarksWithTheirLetters) {
  EXPECT_THAT(Words("हिन्दी भाषा"), ElementsAre("हिन्दी", "भाषा"));
}

TEST(TokenizerTest, TakesCharactersAndPairsInScriptsWithoutSpaces) {
  EXPECT_THAT(Words("東京都。ok語"), ElementsAre("東", "東京", "京", "京都", "都", "ok", "語"));
}

TEST(TokenizerTest, ACurrencySignOrPictographIsAWord) {
  EXPECT_THAT(Words("$5 £10 wow🎉"), ElementsAre("$", "5", "£", "10", "wow", "🎉"));
}

TEST(TokenizerTest, BytesThatAreNotUtf8SeparateWords) {
  EXPECT_THAT(Words("na\xefve \xff\xc3"), ElementsAre("na", "ve"));
}

TEST(TokenizerTest, ShortensALongWordBetweenCharacters) {
  EXPECT_THAT(Words(std::string(100, 'A')), ElementsAre(std::string(64, 'a')));
  EXPECT_THAT(Words(std::string(63, 'a') + "éb"), ElementsAre(std::string(63, 'a')));
}

TEST(TokenizerTest, AgreesWithAPlainLoopOverLongAsciiTexts) {
  Random random(1);
  std::string text;
  std::vector<std::string> expected(1);
  while (text.size() < 5 * Tokenizer::kPieceBytes) {
    const auto byte = static_cast<char>(random.Below(128));
    if (byte == '$') continue;
    text += byte;
    if (std::isalnum(byte) == 0) {
      expected.emplace_back();
    } else {
      expected.back() += static_cast<char>(std::tolower(byte));
    }
  }
  std::erase(expected, "");
  EXPECT_EQ(Words(text), expected);
}

TEST(TokenizerTest, AnyBytesGiveShortPrintableWords) {
  const std::array<std::string_view, 10> parts = {"\ufdfa", "\u0301", "\u1100", "\u1161", "語",
                                                  "İ",      "\xe2",   "\x80",   "a",      "\u200d"};
  Random random(2);
  std::string text;
  for (int i = 0; i < 3000; ++i) text += parts[0];  // The character that grows most.
  for (int i = 0; i < 6000; ++i) text += parts[random.Below(parts.size())];
  const std::vector<std::string> words = Words(text);
  EXPECT_GT(words.size(), 9000);
  EXPECT_TRUE(std::ranges::all_of(words, [](const std::string& word) {
    return !word.empty() && word.size() <= Tokenizer::kLongestWord && Printable(word) == word &&
           word.find(' ') == std::string::npos;
  }));
}

}  // namespace
}  // namespace lyceum::learning
