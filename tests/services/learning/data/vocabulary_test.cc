#include "services/learning/data/vocabulary.h"

#include <gmock/gmock.h>

#include <map>

#include "services/core/random.h"

namespace lyceum::learning {
namespace {

using Documents = std::vector<std::string_view>;
using Counts = std::map<std::string, float>;

Counts Spelled(const Vocabulary& vocabulary, std::span<const WordCount> document) {
  Counts counts;
  for (const auto [word, count] : document) counts.emplace(vocabulary.word(word), count);
  return counts;
}

std::string BytesOf(const Vocabulary& vocabulary) {
  ArchiveWriter writer;
  vocabulary.Save(writer);
  return writer.bytes();
}

bool Loads(const std::string& bytes) {
  ArchiveReader reader(bytes);
  Vocabulary::Load(reader);
  return reader.ok();
}

TEST(VocabularyTest, CountsKnownWordsAndPassesOverOthers) {
  Context context;
  Vocabulary vocabulary;
  const WordCounts learnt = vocabulary.Learn(Documents{"To be or not to be", "", "be it"}, context);
  ASSERT_EQ(learnt.size(), 3);
  EXPECT_EQ(Spelled(vocabulary, learnt[0]), (Counts{{"to", 2}, {"be", 2}, {"or", 1}, {"not", 1}}));
  EXPECT_TRUE(learnt[1].empty());
  EXPECT_EQ(vocabulary.word(4), "it");
  const WordCounts counted = vocabulary.Count(Documents{"let it be, let IT go"}, context);
  EXPECT_EQ(Spelled(vocabulary, counted[0]), (Counts{{"it", 2}, {"be", 1}}));
}

TEST(VocabularyTest, ACopyLearnsByItself) {
  Context context;
  Vocabulary first;
  first.Learn(Documents{"one"}, context);
  Vocabulary second = first;
  second.Learn(Documents{"two"}, context);
  EXPECT_EQ(first.size(), 1);
  EXPECT_EQ(second.size(), 2);
}

TEST(VocabularyTest, AgreesWithAMapOnWordsThatDifferLateAlsoAfterReloading) {
  Random random(1);
  std::string text;
  Counts expected;
  for (int i = 0; i < 10'000; ++i) {
    const std::string word = std::string(random.Below(40), 'x') + std::to_string(random.Below(100));
    text += word + " ";
    ++expected[word];
  }
  Context context;
  Vocabulary vocabulary;
  const WordCounts learnt = vocabulary.Learn(Documents{text}, context);
  EXPECT_EQ(Spelled(vocabulary, learnt[0]), expected);
  const std::string bytes = BytesOf(vocabulary);
  ArchiveReader reader(bytes);
  const WordCounts counted = Vocabulary::Load(reader).Count(Documents{text}, context);
  EXPECT_EQ(Spelled(vocabulary, counted[0]), expected);
}

TEST(VocabularyTest, RefusesRepeatedOrEmptyWordsAndOtherRules) {
  Context context;
  Vocabulary vocabulary;
  vocabulary.Learn(Documents{"ab cd"}, context);
  const std::string bytes = BytesOf(vocabulary);
  const std::string head = bytes.substr(0, bytes.find("ab cd "));
  EXPECT_TRUE(Loads(head + "ef gh "));
  for (const char* words : {"ab ab ", "ab  c ", "ab cde", "ab c\xff ", "ab "})
    EXPECT_FALSE(Loads(head + words)) << words;
  EXPECT_FALSE(Loads(std::string(bytes).replace(0, 1, 1, '\2')));
}

}  // namespace
}  // namespace lyceum::learning
