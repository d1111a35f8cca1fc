#include "services/runtime/source_cache.h"

#include <gmock/gmock.h>

#include "tests/support/scratch.h"

namespace lyceum {
namespace {

struct Parsed {
  std::string text;

  uint64_t MemoryBytes() const { return 1000 * text.size(); }
};

TEST(SourceCacheTest, DropsWhatWentUnusedLongestAndKeepsNothingTooLarge) {
  SourceCache<Parsed> cache(2500);
  std::vector<std::string> parsed;
  for (const char* text : {"a", "b", "a", "c", "large", "a", "c", "b", "large"}) {
    v1::Source source;
    source.set_text(text);
    Context context;
    const auto value = test::Must(cache.Get(source, "file", context, [&](const SourceText& file) {
      parsed.push_back(file.bytes);
      return std::make_shared<const Parsed>(file.bytes);
    }));
    EXPECT_EQ(value->text, text);
  }
  EXPECT_THAT(parsed, testing::ElementsAre("a", "b", "c", "large", "b", "large"));
}

}  // namespace
}  // namespace lyceum
