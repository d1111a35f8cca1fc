#include <fmt/core.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "absl/strings/str_replace.h"
#include "tests/support/maze_site.h"
#include "tests/support/process.h"

namespace lyceum::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using Resources = LoopbackSite::Resources;

Finished Shell(const std::string& script) { return RunProgram({"bash", "-c", script}); }

// For PDF files, with the site's own address left out of the output.
Finished Crawl(const LoopbackSite& site, const std::string& options = "") {
  Finished finished =
      Shell(fmt::format("lyceum crawl {} '*.pdf' --delay 0 {}", site.url(), options));
  absl::StrReplaceAll({{site.url(), ""}}, &finished.out);
  return finished;
}

TEST(CrawlerTest, TheExampleInItsHelpReadsAMirror) {
  EXPECT_EQ(Shell("lyceum crawl --help | sed '1,/^Example:/d' | bash | cut -f1,2").out,
            "examples/crawler/courses/timetable.txt\t2\nexamples/crawler/courses/ai/exam.txt\t3\n");
  EXPECT_EQ(Shell("lyceum crawl examples/crawler/index.html nothing").status, 3);
  for (const char* mistake :
       {"nowhere x", "examples x", "examples/crawler '(' --regex",
        "examples/crawler x --model README.md", "examples/crawler x --pages 0"})
    EXPECT_EQ(Shell(std::string("lyceum crawl ") + mistake).status, 2) << mistake;
}

TEST(CrawlerTest, NothingOutsideAMirrorIsRead) {
  const Scratch scratch;
  const std::filesystem::path mirror = scratch.path() / "mirror";
  std::filesystem::create_directory(mirror);
  std::filesystem::create_symlink(scratch.Write("out.html", "<a href=a.pdf>"),
                                  mirror / "link.html");
  scratch.Write("mirror/index.html",
                "<a href=link.html><a href=../out.html><a href=../b.pdf><a href=..%2Fout.html>");
  const Finished finished = Shell(fmt::format("lyceum crawl {} .pdf", mirror.string()));
  EXPECT_EQ(finished.out, "");
  EXPECT_THAT(finished.err, HasSubstr("a link leads out of the folder: ../out.html"));
}

TEST(CrawlerTest, PrintsTheShortestPathThatItHasSeen) {
  LoopbackSite site({{"/", {"<a href=pdf-files>Downloads</a><a href=old>Login</a>"}},
                     {"/pdf-files", {"<a href=pdf-more>"}},
                     {"/pdf-more", {"<base href=/x/><a href=../new><a href=a.pdf>"}},
                     {"/old", LoopbackSite::Redirect("/new")},
                     {"/new", {"<a href=b.pdf>"}}});
  EXPECT_EQ(Crawl(site).out, "/x/a.pdf\t3\t/ > /pdf-files > /pdf-more\n/b.pdf\t2\t/ > /new\n");
  EXPECT_THAT(site.TakeRequests(), Not(Contains("/b.pdf")));
  EXPECT_EQ(Crawl(site, "--depth 2").out, "/b.pdf\t2\t/ > /new\n");
  const auto result = nlohmann::json::parse(Crawl(site, "--files 1 --json").out);
  EXPECT_EQ(result["files"][0]["path"][2], "/pdf-more");
  EXPECT_EQ(Crawl(site, "--pages 2").status, 4);
}

TEST(CrawlerTest, StaysOnTheSiteAndWhereRobotsMayGo) {
  LoopbackSite other(Resources{{"/", {"<a href=a.pdf>"}}});
  LoopbackSite site(
      {{"/robots.txt", LoopbackSite::Redirect("/rules")},
       {"/rules", {"User-agent: *\nDisallow: /private", 200, "Content-Type: text/plain\r\n"}},
       {"/", {fmt::format("<a href={}><a href=away><a href=%70rivate><a href=back>", other.url())}},
       {"/away", LoopbackSite::Redirect(other.url())},
       {"/back", LoopbackSite::Redirect("/x/../private/2")}});
  const Finished finished = Crawl(site);
  EXPECT_EQ(finished.status, 4);
  EXPECT_THAT(finished.err, HasSubstr("2 pages forbidden"));
  EXPECT_THAT(site.TakeRequests(), ElementsAre("/robots.txt", "/rules", "/", "/away", "/back"));
  const LoopbackSite moved({{"/robots.txt", LoopbackSite::Redirect(other.url() + "/robots.txt")}});
  EXPECT_THAT(Crawl(moved).err, HasSubstr("start on that site"));
  EXPECT_THAT(other.TakeRequests(), IsEmpty());
}

TEST(CrawlerTest, WithoutAnAnswerForRobotsItFetchesNothing) {
  LoopbackSite site({{"/robots.txt", {"", 500}}, {"/", {"<a href=a.pdf>"}}});
  EXPECT_EQ(Crawl(site).status, 1);
  EXPECT_THAT(site.TakeRequests(), ElementsAre("/robots.txt"));
}

TEST(CrawlerTest, WaitsAsLongAsTheSiteAsks) {
  LoopbackSite slow(Resources{{"/robots.txt", {"User-agent: *\nCrawl-delay: 1000"}}});
  EXPECT_EQ(Crawl(slow, "--time-limit 1").status, 4);
  EXPECT_THAT(slow.TakeRequests(), Not(Contains("/")));
  LoopbackSite busy({{"/", {"", 429, "Retry-After: 1000\r\n"}}});
  EXPECT_EQ(Crawl(busy, "--time-limit 2").status, 4);
  EXPECT_THAT(busy.TakeRequests(), ElementsAre("/robots.txt", "/"));
}

TEST(CrawlerTest, ReadsOnlyTheBeginningOfALargePageAndSaysSo) {
  const LoopbackSite site({{"/", {"<a href=a.pdf>" + std::string(2000, ' ') + "<a href=b.pdf>"}}});
  const Finished finished = Crawl(site, "--page-kb 1");
  EXPECT_EQ(finished.out, "/a.pdf\t1\t/\n");
  EXPECT_THAT(finished.err, HasSubstr("only its beginning"));
}

TEST(CrawlerTest, NeedsAFifthOfTheFetchesInAMazeAndFewerOnceItHasLearnt) {
  const Maze maze(1, {.plain_hints = 0.5});
  LoopbackSite site(maze.pages);
  const Scratch scratch;
  const auto fetches = [&](const std::string& options) {
    EXPECT_EQ(
        Crawl(site, fmt::format("--pages 9999 --files {} {}", (9 * maze.files + 9) / 10, options))
            .status,
        0);
    return maze.FetchesForMost(site.TakeRequests());
  };
  const std::string model = scratch.path() / "guide";
  const size_t first = fetches("--model " + model);
  EXPECT_LT(5 * first, fetches("--breadth-first"));
  EXPECT_LT(fetches("--model " + model), first);
  EXPECT_THAT(Shell("lyceum model describe " + model).out, HasSubstr("short_capitalised_links"));
}

}  // namespace
}  // namespace lyceum::test
