#include "clients/crawler/crawl.h"

#include <fmt/core.h>

#include "clients/crawler/robots.h"
#include "services/core/text.h"

namespace lyceum::crawler {
namespace {

using Id = SiteMap::Id;

constexpr int kMostRedirects = 5;
constexpr size_t kMostRobotsBytes = 512 << 10;
constexpr size_t kMostAddresses = 1'000'000;

absl::Status Unreachable(const std::string& message) {
  return Error(absl::StatusCode::kUnavailable, "UNREACHABLE", message);
}

class Crawler {
 public:
  Crawler(Site& site, const Wish& wish, const CrawlOptions& options, Guide& guide, Context& context)
      : site_(site),
        wish_(wish),
        options_(options),
        context_(context),
        map_(site.start()),
        frontier_(options.order, options.most_clicks, map_, guide) {}

  absl::StatusOr<Harvest> Run() && {
    LYCEUM_RETURN_IF_ERROR(ReadRobots());
    if (!robots_.Allows(site_.start().target))
      return BadInput("FORBIDDEN", "robots.txt forbids " + site_.NameOf(site_.start()));
    for (std::optional<Id> next = SiteMap::kStart; next && MayGoOn(); next = frontier_.Take()) {
      LYCEUM_RETURN_IF_ERROR(Visit(*next));
      context_.ReportProgress([&] {
        return Progress{"crawling", {{"pages", harvest_.fetches}, {"files", files_.size()}}};
      });
    }
    frontier_.Teach();
    for (Id id = 0; id < map_.size(); ++id) harvest_.unvisited += map_[id].is_open ? 1 : 0;
    files_.resize(std::min(files_.size(), options_.most_files));
    for (const Id file : files_) {
      std::vector<Address>& path = harvest_.paths.emplace_back();
      for (const Id id : map_.PathTo(file)) path.push_back(map_[id].address);
    }
    return std::move(harvest_);
  }

 private:
  bool MayGoOn() {
    return harvest_.fetches < options_.most_fetches && files_.size() < options_.most_files &&
           !context_.ShouldStop(1'000'000);
  }

  // Sites link to themselves by either scheme, and the start's is the one that works.
  std::optional<Address> Resolve(std::string_view link, const Address& base) const {
    std::optional<Address> address = Address::Parse(link, base.Text());
    if (address && IsOnSite(*address)) address->scheme = site_.start().scheme;
    return address;
  }
  bool IsOnSite(const Address& address) const { return address.host == site_.start().host; }

  // Nothing if it leaves the site, or is one to the other scheme.
  std::optional<Address> RedirectOf(const Address& from, const Reply& reply) const {
    const std::optional<Address> to = Resolve(reply.location, from);
    return to && IsOnSite(*to) && to->target != from.target ? to : std::nullopt;
  }

  std::string ProblemWith(const Address& address, const Reply& reply) const {
    return fmt::format("{}: {}", site_.NameOf(address),
                       reply.location.empty()
                           ? reply.problem
                           : "it redirects to " + Abbreviate(reply.location, 200));
  }

  absl::Status ReadRobots() {
    Address address = site_.start();
    address.target = "/robots.txt";
    Reply reply;
    for (int hops = 0; hops <= kMostRedirects; ++hops) {
      reply = site_.Fetch(address.target, Site::Content::kAny, kMostRobotsBytes);
      const std::optional<Address> next = RedirectOf(address, reply);
      if (!next) break;
      address = *next;
    }
    if (reply.status / 100 == 2) robots_ = Robots(reply.body);
    site_.PauseAtLeast(robots_.delay_seconds());
    const bool is_missing = reply.status / 100 == 4 && reply.status != 429;
    if (reply.status / 100 == 2 || is_missing || context_.stopped()) return absl::OkStatus();
    if (reply.location.empty()) return Unreachable(ProblemWith(address, reply));
    return BadInput("OTHER_SITE", ProblemWith(address, reply) + "; start on that site instead");
  }

  absl::Status Visit(Id id) {
    SiteMap::Node& node = map_[id];
    Reply reply = site_.Fetch(node.address.target, Site::Content::kHtml, options_.most_page_bytes);
    if (reply.status == 0 && context_.stopped()) return absl::OkStatus();
    node.is_open = false;
    node.is_fetched = true;
    ++harvest_.fetches;
    if (const std::optional<Address> to = RedirectOf(node.address, reply);
        to && node.redirects < kMostRedirects) {
      node.is_redirect = true;
      Note(id, *to, {});
      return absl::OkStatus();
    }
    if (reply.status / 100 == 2) {
      const std::optional<Page> page = Page::Parse(reply.body, reply.content_type);
      if (page) Read(id, *page);
      if (page && !reply.is_cut_short) return absl::OkStatus();
      reply.problem = page ? "only its beginning was read" : "its HTML is beyond the parser";
    } else if (node.clicks == 0) {
      const std::string problem = ProblemWith(node.address, reply);
      return reply.status == 0 ? Unreachable(problem) : BadInput("UNREADABLE_START", problem);
    }
    harvest_.unreadable += reply.status != 404 && reply.status != 410 && reply.location.empty();
    options_.on_problem(ProblemWith(node.address, reply));
    return absl::OkStatus();
  }

  // Once for a page.
  void Complain(Id page, const std::string& problem) {
    if (std::exchange(last_complained_of_, page) == page) return;
    ++harvest_.unreadable;
    options_.on_problem(ProblemWith(map_[page].address, {.problem = problem}));
  }

  void Read(Id id, const Page& page) {
    map_[id].page = Clues::OfPage(page);
    const Address base = Resolve(page.base, map_[id].address).value_or(map_[id].address);
    for (const Link& link : page.links) {
      if (map_.size() >= kMostAddresses) return Complain(id, "the site has too many addresses");
      constexpr std::string_view kUndecodable = "\uFFFD";
      if (site_.IsLeftBy(link.href, base)) {
        Complain(id, "a link leads out of the folder: " + Abbreviate(link.href, 200));
      } else if (link.href.find(kUndecodable) != std::string::npos) {
        Complain(id, "a link is not in the encoding that the page declares, or else UTF-8");
      } else if (const std::optional<Address> to = Resolve(link.href, base)) {
        Note(id, *to, link);
      }
    }
  }

  void Note(Id from, const Address& to, const Link& link) {
    const bool is_wanted = wish_.Wants(to, link.text);
    const bool is_page = IsOnSite(to) && MayBeAPage(to);
    if (!is_wanted && !is_page) return;
    const auto [id, is_new] = map_.Intern(to);
    SiteMap::Node& node = map_[id];
    if (is_new && is_page) {
      const SiteMap::Node& source = map_[from];
      node.link = source.is_redirect ? source.link : Clues::OfLink(to, link);
      node.promise = source.is_redirect ? source.promise : wish_.Promise(to, link.text);
      node.redirects = source.is_redirect ? source.redirects + 1 : 0;
      node.is_open = robots_.Allows(to.target);
      harvest_.forbidden += node.is_open ? 0 : 1;
    }
    if (is_wanted && !std::exchange(node.is_wanted, true)) files_.push_back(id);
    map_.Connect(from, id);
  }

  Site& site_;
  const Wish& wish_;
  const CrawlOptions& options_;
  Context& context_;
  Robots robots_;
  SiteMap map_;
  Frontier frontier_;
  std::vector<Id> files_;
  std::optional<Id> last_complained_of_;
  Harvest harvest_;
};

}  // namespace

absl::StatusOr<Harvest> Crawl(Site& site, const Wish& wish, const CrawlOptions& options,
                              Guide& guide, Context& context) {
  return Crawler(site, wish, options, guide, context).Run();
}

}  // namespace lyceum::crawler
