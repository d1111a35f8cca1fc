#include <gmock/gmock.h>

#include <regex>

#include "clients/crawler/robots.h"
#include "clients/crawler/site_map.h"
#include "clients/crawler/wish.h"
#include "services/core/random.h"
#include "tests/support/scratch.h"

namespace lyceum::crawler {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;

std::string Resolved(std::string_view link) {
  return Address::Parse(link, "http://a/b/c/d;p?q").value_or(Address{"none"}).Text();
}

TEST(AddressTest, ResolvesTheExamplesOfRfc3986) {
  for (const auto& [link, whole] :
       std::vector<std::pair<const char*, const char*>>{{"g", "http://a/b/c/g"},
                                                        {"./g/", "http://a/b/c/g/"},
                                                        {"//g", "http://g/"},
                                                        {"?y", "http://a/b/c/d;p?y"},
                                                        {"#s", "http://a/b/c/d;p?q"},
                                                        {"", "http://a/b/c/d;p?q"},
                                                        {"..", "http://a/b/"},
                                                        {"../../../g", "http://a/g"},
                                                        {"g;x=1/../y", "http://a/b/c/y"},
                                                        {"g?y/../x", "http://a/b/c/g?y/../x"}})
    EXPECT_EQ(Resolved(link), whole) << link;
}

TEST(AddressTest, HasOneSpelling) {
  EXPECT_EQ(Resolved(" HTTP://me:secret@A:80/x/%2e%2E/%7e é\n%2f "), "http://a/~%20%C3%A9%2F");
  EXPECT_EQ(Resolved("..\\e"), "http://a/b/e");
  EXPECT_EQ(Resolved("http://a@b:81"), "http://b:81/");
  for (const char* other : {"mailto:a@b", "javascript:void(0)", "file:///etc/passwd", "ftp://a/"})
    EXPECT_EQ(Resolved(other), "none://") << other;
}

TEST(RobotsTest, OurGroupsTakeThePlaceOfEveryones) {
  const std::string all = "\xEF\xBB\xBFuser-agent: *\rDISALLOW: /a # why\r\nCrawl-delay: 2\n";
  EXPECT_FALSE(Robots(all).Allows("/a/b"));
  EXPECT_EQ(Robots(all).delay_seconds(), 2);
  const Robots own(all + "User-agent: Lyceum/1\n\nUser-agent: x\nDisallow: /b\nUser-agent: y\n" +
                   "Disallow: /c\nUser-agent: lyceum\nDisallow: /d\nDisallow:");
  EXPECT_THAT((std::array{own.Allows("/a"), own.Allows("/b"), own.Allows("/c"), own.Allows("/d")}),
              ElementsAre(true, false, true, false));
}

TEST(RobotsTest, TheLongestRuleDecides) {
  const Robots robots("User-agent: *\nDisallow: /p\nAllow: /p/q\nDisallow: /p/q\nDisallow: /%7eé");
  EXPECT_FALSE(robots.Allows("/page"));
  EXPECT_TRUE(robots.Allows("/p/q/r"));
  EXPECT_FALSE(robots.Allows("/~%C3%A9"));
}

TEST(RobotsTest, WildcardsMatchAsARegularExpressionDoes) {
  Random random(1);
  const auto draw = [&](std::string_view letters) {
    std::string text = "/";
    for (size_t left = random.Below(6); left > 0; --left)
      text += letters[random.Below(letters.size())];
    return text;
  };
  for (int round = 0; round < 1000; ++round) {
    const std::string pattern = draw("ab*") + (round % 2 == 0 ? "$" : "");
    const std::string target = draw("ab");
    const std::regex same("^" + std::regex_replace(pattern, std::regex("\\*"), ".*"));
    EXPECT_NE(Robots("User-agent: *\nDisallow: " + pattern).Allows(target),
              std::regex_search(target, same))
        << pattern << " " << target;
  }
}

std::vector<Link> LinksOf(const std::string& html) {
  return Page::Parse(html).value_or(Page{.links = {{"failed"}}}).links;
}

TEST(PageTest, BrokenHtmlIsReadAsABrowserReadsIt) {
  EXPECT_THAT(
      LinksOf("<TABLE><td><A HREF=a?x=1&amp;y>Old <b>ex</b>ams\n<a href='b'><img alt=Map></table>"
              "<!-- <a href=c> --><script>'<a href=d>'</script><iframe src=e></iframe><a name=f"),
      ElementsAre(FieldsAre("a?x=1&y", "Old exams", false), FieldsAre("b", "Map", true),
                  FieldsAre("e", "", false)));
  EXPECT_THAT(LinksOf("<meta http-equiv=Refresh content=\"0; URL='n'\">"),
              ElementsAre(FieldsAre("n", "", false)));
  EXPECT_THAT(LinksOf("<meta name=ROBOTS content='noindex, NOFOLLOW'><a href=a>"), ElementsAre());
}

TEST(PageTest, TheDeclaredEncodingIsUsed) {
  EXPECT_THAT(LinksOf("<meta charset='ISO-8859-1'><a href=Pr\xFC.pdf>"),
              ElementsAre(FieldsAre("Prü.pdf", "", false)));
  EXPECT_THAT(LinksOf("<meta charset=nonsense><a href=ü>"), ElementsAre(FieldsAre("ü", "", false)));
}

TEST(PageTest, NestingWithoutEndIsGivenUp) {
  std::string html;
  while (html.size() < 2'000'000) html += "<div>";
  EXPECT_FALSE(Page::Parse(html));
}

TEST(WishTest, APatternFitsAnAddressOrALinksText) {
  const auto wants = [](const char* pattern, const char* target, const char* text = "") {
    return test::Must(Wish::Parse(pattern, Wish::Syntax::kWildcards))
        .Wants({"http", "a", target}, text);
  };
  EXPECT_TRUE(wants("*.pdf", "/x/A.PDF?version=2"));
  EXPECT_TRUE(wants("*.pdf", "/a.pdf;jsessionid=1"));
  EXPECT_FALSE(wants("*.pdf", "/a.pdf.zip"));
  EXPECT_TRUE(wants("exam 2*.pdf", "/x/Exam%202019.pdf"));
  EXPECT_FALSE(wants("exam*.pdf", "/no-exam.pdf"));
  EXPECT_TRUE(wants("übung (1)", "/get?id=3", "Die Übung (1) von heute"));
  EXPECT_FALSE(Wish::Parse("(", Wish::Syntax::kRegex).ok());
}

TEST(SiteMapTest, PathsAreAsShortAsBellmanAndFordFind) {
  for (uint64_t seed = 0; seed < 50; ++seed) {
    Random random(seed);
    SiteMap map({"http", "a", "/0"});
    std::vector<std::pair<SiteMap::Id, SiteMap::Id>> links;
    while (links.size() < 60) {
      const auto from = static_cast<SiteMap::Id>(random.Below(map.size()));
      links.emplace_back(from, map.Intern({"http", "a", std::to_string(random.Below(30))}).first);
      map.Connect(from, links.back().second);
    }
    std::vector<size_t> lengths(map.size(), 99);
    lengths[0] = 1;
    for (size_t round = 0; round < map.size(); ++round) {
      for (const auto& [from, to] : links) lengths[to] = std::min(lengths[to], lengths[from] + 1);
    }
    for (SiteMap::Id id = 0; id < map.size(); ++id) EXPECT_EQ(map.PathTo(id).size(), lengths[id]);
  }
}

}  // namespace
}  // namespace lyceum::crawler
