#include "clients/crawler/frontier.h"

namespace lyceum::crawler {
namespace {

using Id = SiteMap::Id;

// Of a productive page's links, so many are expected to be productive too, against at least so
// many.
constexpr double kGoodLinks = 1.5;
constexpr double kFewestBadLinks = 4;
// Log odds for each click, until a file is found. Without a pull downward the search is
// breadth-first.
constexpr double kFirstDepthBonus = 1.2;
// The guide knows few productive pages, and so takes most words for a bad sign.
constexpr double kBenefitOfDoubt = 1;

double OddsOf(double log_odds) { return std::exp(std::clamp(log_odds, -5.0, 5.0)); }

}  // namespace

std::vector<bool> Frontier::FindProductive() const {
  std::vector<bool> is_productive(map_.size());
  for (Id file = 0; file < map_.size(); ++file) {
    if (!map_[file].is_wanted) continue;
    for (Id id = map_[file].parent; !is_productive[id]; id = map_[id].parent)
      is_productive[id] = true;
  }
  return is_productive;
}

void Frontier::Teach() {
  const std::vector<bool> is_productive = FindProductive();
  std::vector<int> open_links(map_.size());
  for (Id id = 0; id < map_.size(); ++id) open_links[map_[id].parent] += CanFetch(id) ? 1 : 0;
  std::vector<Example> examples;
  for (Id id = 0; id < map_.size(); ++id) {
    const SiteMap::Node& node = map_[id];
    // A page with links left to try has no label yet: the guide would learn to give it up.
    if (node.page && (is_productive[id] || open_links[id] <= 1))
      examples.push_back({&node.link, &*node.page, is_productive[id]});
  }
  guide_.Learn(examples);
  opinions_.clear();
}

void Frontier::AskGuide() {
  opinions_.resize(map_.size());
  std::vector<const Clues*> questions;
  std::vector<std::optional<double>*> answers;
  const auto ask = [&](const Clues& clues, std::optional<double>& answer) {
    if (answer) return;
    questions.push_back(&clues);
    answers.push_back(&answer);
  };
  for (Id id = 0; id < map_.size(); ++id) {
    const SiteMap::Node& node = map_[id];
    ask(node.link, opinions_[id].of_link);
    if (node.page) ask(*node.page, opinions_[id].of_page);
  }
  const std::vector<double> odds = guide_.Judge(questions);
  for (size_t i = 0; i < odds.size(); ++i) *answers[i] = odds[i];
}

std::vector<double> Frontier::OddsGivenParent(const JaggedArray<Id>& children,
                                              std::span<const Id> downward) const {
  const auto usual_odds = [&](Id parent) {
    const auto links = static_cast<double>(children[parent].size());
    return kGoodLinks / std::max(links - kGoodLinks, kFewestBadLinks);
  };
  std::vector<double> odds(map_.size());
  for (size_t place = downward.size(); place-- > 0;) {
    const Id id = downward[place];
    const SiteMap::Node& node = map_[id];
    const Opinion& opinion = opinions_[id];
    odds[id] = usual_odds(node.parent) * OddsOf(node.promise + opinion.of_link.value_or(0));
    if (!node.is_fetched) continue;
    // A productive page without a file needs a productive child.
    double any_children = 1;
    double barren_children = 1;
    for (const Id child : children[id]) {
      any_children = std::min(any_children * (1 + odds[child]) / (1 + usual_odds(id)), 1e9);
      barren_children /= 1 + usual_odds(id);
    }
    odds[id] *= any_children - barren_children;
    if (opinion.of_page.value_or(0) != 0) odds[id] *= OddsOf(*opinion.of_page + kBenefitOfDoubt);
  }
  return odds;
}

std::vector<double> Frontier::Scores() {
  AskGuide();
  const auto children = JaggedArray<Id>::Grouped(map_.size(), [&](auto add) {
    for (Id id = 1; id < map_.size(); ++id) {
      if (CanFetch(id) || map_[id].is_fetched) add(map_[id].parent, id);
    }
  });
  std::vector<Id> downward = {SiteMap::kStart};
  for (size_t i = 0; i < downward.size(); ++i)
    std::ranges::copy(children[downward[i]], std::back_inserter(downward));
  const std::vector<double> odds = OddsGivenParent(children, downward);
  const std::vector<bool> is_productive = FindProductive();
  const double depth_bonus = is_productive[SiteMap::kStart] ? 0 : kFirstDepthBonus;
  std::vector<double> scores(map_.size());
  for (const Id id : std::span(downward).subspan(1)) {
    if (!is_productive[id])
      scores[id] = scores[map_[id].parent] + std::log(odds[id] / (1 + odds[id])) + depth_bonus;
  }
  return scores;
}

void Frontier::Rank() {
  for (Id id = 0; id < map_.size(); ++id) {
    if (CanFetch(id)) queue_.push_back(id);
  }
  const std::vector<double> scores = order_ == Order::kBest ? Scores() : std::vector<double>();
  // A large map is ranked more rarely, so that a fetch costs about the same at any size.
  const auto best = queue_.begin() + std::min(1 + map_.size() / 2000, queue_.size());
  std::ranges::partial_sort(queue_, best, {}, [&](Id id) {
    return std::pair(order_ == Order::kBest ? -scores[id] : map_[id].clicks, id);
  });
  queue_.erase(best, queue_.end());
  std::ranges::reverse(queue_);
}

std::optional<Id> Frontier::Take() {
  // Ever more rarely, so that all lessons together cost a constant times the last.
  if (++taken_ >= next_lesson_ && order_ == Order::kBest) {
    next_lesson_ = taken_ + 1 + taken_ / 32;
    Teach();
  }
  if (queue_.empty()) Rank();
  if (queue_.empty()) return std::nullopt;
  const Id id = queue_.back();
  queue_.pop_back();
  return id;
}

}  // namespace lyceum::crawler
