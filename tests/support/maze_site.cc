#include "tests/support/maze_site.h"

#include <fmt/core.h>

#include <array>
#include <deque>

#include "services/core/random.h"

namespace lyceum::test {
namespace {

constexpr int kLevels = 5;
constexpr size_t kTopics = 12;  // The first is that of the files, and one more has common words.

struct Plan {
  std::string target;
  int level;
  size_t topic;
  bool is_fruitful;
};

class Author {
 public:
  Author(uint64_t seed, const MazeStyle& style, Maze& maze)
      : style_(style), maze_(maze), random_(seed) {}

  void WriteSite() {
    for (plans_ = {{"/", 1, kTopics, true}}; !plans_.empty(); plans_.pop_front())
      maze_.pages[plans_.front().target] = {WritePage(plans_.front())};
  }

 private:
  bool Chance(double share) { return random_.Fraction() < share; }

  // Some words of a topic are much commoner than others.
  std::string Word(size_t topic) {
    const size_t rank = random_.Below(1 + random_.Below(topic == kTopics ? 1000 : 30));
    Random spelling(Scramble(style_.language) + topic * 1000 + rank);
    std::string word;
    while (word.size() < 6)
      word += {"bdgklmnprstv"[spelling.Below(12)], "aeiou"[spelling.Below(5)]};
    return word;
  }

  std::string LinkToChild(const Plan& parent, bool is_fruitful, const std::string& target) {
    const bool is_decoy = !is_fruitful && Chance(style_.decoys);
    size_t topic =
        parent.is_fruitful || Chance(0.2) ? 1 + random_.Below(kTopics - 1) : parent.topic;
    // Half of the decoys are on the topic throughout, with the pages below them.
    if (is_fruitful || (is_decoy && Chance(0.5))) topic = 0;
    plans_.push_back({target, parent.level + 1, topic, is_fruitful});
    std::string text = Word(is_decoy ? 0 : Chance(style_.telling_links) ? topic : kTopics);
    text += is_decoy && Chance(0.5) ? " download" : " " + Word(kTopics);
    constexpr std::array kHints = {" documents", " papers", " archive", " library", " reading"};
    if (Chance(is_fruitful ? style_.plain_hints : style_.plain_hints / 10))
      text += kHints[random_.Below(kHints.size())];
    if (topic % 4 == 3) text = fmt::format("<img alt='{}'>", text);
    return fmt::format("<li><a href={}>{}</a>", target, text);
  }

  std::string WritePage(const Plan& plan) {
    std::string html = "<a href=/>Home</a> " + menu_ + "<p>";
    for (size_t words = 40 + random_.Below(120); words > 0; --words)
      html += Word(Chance(style_.topical_words) ? plan.topic : kTopics) + " ";
    const size_t children = plan.level == kLevels ? 0 : 4 + random_.Below(5);
    const size_t surely_fruitful = random_.Below(children);
    for (size_t child = 0; child < children; ++child) {
      const std::string target = fmt::format("/{:x}.html", random_.Next());
      html +=
          LinkToChild(plan, plan.is_fruitful && (child == surely_fruitful || Chance(0.25)), target);
      if (plan.level == 1) menu_ += fmt::format("<a href={}>Part {}</a> ", target, child);
    }
    const bool has_files = plan.is_fruitful && (children == 0 || (plan.level > 2 && Chance(0.2)));
    const size_t files = 1 + random_.Below(3);
    for (size_t file = 0; file < files && (has_files || plan.topic == 0); ++file) {
      html += fmt::format("<a href=/{:x}.{}>{}</a>", random_.Next(), has_files ? "pdf" : "pdf.zip",
                          Word(0));
    }
    if (has_files) maze_.files += maze_.files_on[plan.target] = files;
    // To any page of this level or the next.
    return html +
           fmt::format("<a href={}>{}", plans_[random_.Below(plans_.size())].target, Word(kTopics));
  }

  MazeStyle style_;
  Maze& maze_;
  Random random_;
  std::deque<Plan> plans_;
  std::string menu_;
};

}  // namespace

Maze::Maze(uint64_t seed, const MazeStyle& style) { Author(seed, style, *this).WriteSite(); }

size_t Maze::FetchesForMost(std::span<const std::string> requests) const {
  size_t fetches = 0;
  for (size_t seen = 0; fetches < requests.size() && 10 * seen < 9 * files; ++fetches)
    seen += files_on.contains(requests[fetches]) ? files_on.at(requests[fetches]) : 0;
  return fetches;
}

}  // namespace lyceum::test
