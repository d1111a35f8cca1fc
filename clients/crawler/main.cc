// lyceum-crawl, which `lyceum crawl` runs.
#include <fmt/format.h>
#include <unistd.h>

#include <CLI/CLI.hpp>
#include <csignal>
#include <nlohmann/json.hpp>

#include "clients/crawler/crawl.h"
#include "services/core/files.h"
#include "services/core/input_limits.h"
#include "services/core/text.h"

namespace lyceum::crawler {
namespace {

constexpr const char* kFooter = R"(Each line has a file, the clicks to it, and the pages on the way.
Exit status: 0 found, 1 no connection, 2 bad input, 3 none on the whole site, 4 none so far.

Example:
  lyceum crawl examples/crawler '*.txt')";

std::atomic<bool> is_interrupted = false;

struct Request {
  std::string start;
  std::string pattern;
  std::string model;
  CrawlOptions options;
  size_t page_kilobytes = options.most_page_bytes >> 10;
  double pause_seconds = 1;
  double seconds = 1800;
  bool is_regex = false;
  bool is_breadth_first = false;
  bool json = false;
};

void Declare(Request& request, CLI::App& app) {
  const auto add = [&](const char* name, auto& value, const char* help, double most) {
    using Number = std::remove_reference_t<decltype(value)>;
    const CLI::Range range(Number{std::is_integral_v<Number>}, static_cast<Number>(most));
    return app.add_option(name, value, help)->check(range.description(""))->type_name("N");
  };
  app.add_option("START", request.start, "An http or https address, or a mirror's folder or page")
      ->required();
  app.add_option("PATTERN", request.pattern,
                 "Part of an address or a link's text, or all of one with '*'")
      ->required();
  app.add_flag("--regex", request.is_regex, "The pattern is a regular expression");
  add("--pages", request.options.most_fetches, "The most fetches; 500 by default", 100'000);
  add("--depth", request.options.most_clicks, "The most clicks to a file; 10 by default", 1000);
  add("--files", request.options.most_files, "Stop when so many are found", 1e9);
  add("--page-kb", request.page_kilobytes, "Read so much of a page; 2,048 by default", 1 << 15);
  add("--delay", request.pause_seconds, "Seconds between requests; 1 by default", 3600);
  add("--time-limit", request.seconds, "In seconds; 1,800 by default", 1e6);
  app.add_option("--model", request.model,
                 "Steer by this file if it exists, and keep in it what is learnt")
      ->type_name("FILE");
  app.add_flag("--breadth-first", request.is_breadth_first, "Go level by level, for comparison");
  app.add_flag("--json", request.json, "Print the result as one line of JSON");
  app.footer(kFooter);
}

void Remark(const std::string& line) {
  fmt::print(stderr, "{}{}\n", isatty(STDERR_FILENO) != 0 ? "\r\x1b[K" : "", line);
}

void ShowProgress(const Progress& progress) {
  if (isatty(STDERR_FILENO) == 0) return;
  fmt::print(stderr, "\r{}", progress.phase);
  for (const auto& [name, value] : progress.figures) fmt::print(stderr, ", {} {}", value, name);
}

void Print(const Harvest& harvest, const Site& site, bool as_json) {
  nlohmann::ordered_json files = nlohmann::json::array();
  for (const std::vector<Address>& path : harvest.paths) {
    std::vector<std::string> pages;
    for (const Address& page : std::span(path).first(path.size() - 1))
      pages.push_back(site.NameOf(page));
    const std::string file = site.NameOf(path.back());
    files.push_back({{"address", file}, {"path", pages}});
    if (!as_json) fmt::print("{}\t{}\t{}\n", file, pages.size(), fmt::join(pages, " > "));
  }
  const std::vector<std::pair<const char*, size_t>> counts = {{"unvisited", harvest.unvisited},
                                                              {"forbidden", harvest.forbidden},
                                                              {"unreadable", harvest.unreadable}};
  nlohmann::ordered_json result = {{"files", files}, {"fetches", harvest.fetches}};
  std::string summary =
      fmt::format("{} on {}", Counted(files.size(), "file"), Counted(harvest.fetches, "page"));
  for (const auto& [name, count] : counts) {
    result[name] = count;
    if (count > 0) summary += fmt::format("; {} {}", Counted(count, "page"), name);
  }
  as_json ? fmt::print("{}\n", result.dump()) : Remark(summary);
}

absl::Status Recall(const std::string& path, Guide& guide) {
  if (!std::filesystem::exists(path)) {
    const std::filesystem::path folder = std::filesystem::absolute(path).parent_path();
    if (access(folder.c_str(), W_OK) == 0) return absl::OkStatus();
    return BadInput("UNWRITABLE_FILE", fmt::format("cannot write '{}'", Printable(path)));
  }
  LYCEUM_ASSIGN_OR_RETURN(std::string bytes, ReadFile(path, kMaxSourceBytes));
  return guide.Recall({Printable(path), std::move(bytes)});
}

absl::StatusOr<int> Run(Request request) {
  request.options.most_page_bytes = request.page_kilobytes << 10;
  request.options.on_problem = Remark;
  if (request.is_breadth_first) request.options.order = Frontier::Order::kBreadth;
  LYCEUM_ASSIGN_OR_RETURN(
      const Wish wish, Wish::Parse(request.pattern, request.is_regex ? Wish::Syntax::kRegex
                                                                     : Wish::Syntax::kWildcards));
  Guide guide;
  if (!request.model.empty()) LYCEUM_RETURN_IF_ERROR(Recall(request.model, guide));
  Context context({.deadline = Clock::now() + Seconds(request.seconds),
                   .cancelled = &is_interrupted,
                   .on_progress = ShowProgress});
  const std::optional<Address> start = Address::Parse(request.start);
  LYCEUM_ASSIGN_OR_RETURN(
      const std::unique_ptr<Site> site,
      start ? WebSite(*start, request.pause_seconds, context) : Mirror(request.start));
  std::signal(SIGINT, [](int) { is_interrupted = true; });
  LYCEUM_ASSIGN_OR_RETURN(const Harvest harvest,
                          Crawl(*site, wish, request.options, guide, context));
  Print(harvest, *site, request.json);
  if (std::fflush(stdout) != 0) return SystemError("cannot write the output");
  if (const std::string model = guide.Save(); !request.model.empty() && !model.empty())
    LYCEUM_RETURN_IF_ERROR(WritePrivateFile(request.model, model));
  if (!harvest.paths.empty()) return 0;
  return context.stopped() || harvest.unvisited + harvest.forbidden + harvest.unreadable > 0 ? 4
                                                                                             : 3;
}

}  // namespace
}  // namespace lyceum::crawler

int main(int argc, char** argv) try {
  CLI::App app("Find the files that match a pattern on a site, and the shortest path to each.",
               "lyceum crawl");
  lyceum::crawler::Request request;
  lyceum::crawler::Declare(request, app);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  const absl::StatusOr<int> status = lyceum::crawler::Run(std::move(request));
  if (status.ok()) return *status;
  lyceum::crawler::Remark("lyceum: " + lyceum::MessageOf(status.status()));
  return absl::IsInvalidArgument(status.status()) ? 2 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "lyceum: %s\n", error.what());
  return 1;
}
