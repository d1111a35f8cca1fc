// The order in which a crawl fetches pages.
//
// The shortest paths form a tree, in which a page can be productive only if its parent is. Evidence
// passes up that tree and chances pass down, so a barren page counts against its neighbours, and a
// likely one speaks for the links around it.
#pragma once

#include <vector>

#include "clients/crawler/site_map.h"
#include "services/core/jagged_array.h"

namespace lyceum::crawler {

class Frontier {
 public:
  enum class Order : uint8_t { kBest, kBreadth };

  // The map and the guide must outlive it.
  Frontier(Order order, int most_clicks, const SiteMap& map, Guide& guide)
      : order_(order), most_clicks_(most_clicks), map_(map), guide_(guide) {}

  // An open page that is not too deep. Fetch it before the next call.
  std::optional<SiteMap::Id> Take();

  // Labels the pages on the paths to wanted files productive and exhausted ones not, for the guide.
  void Teach();

 private:
  // The guide's log odds, once it has been asked.
  struct Opinion {
    std::optional<double> of_link;
    std::optional<double> of_page;
  };

  bool CanFetch(SiteMap::Id id) const { return map_[id].is_open && map_[id].clicks < most_clicks_; }
  std::vector<bool> FindProductive() const;
  void AskGuide();
  // That each page is productive if its parent is, by all that is known of it and below it.
  std::vector<double> OddsGivenParent(const JaggedArray<SiteMap::Id>& children,
                                      std::span<const SiteMap::Id> downward) const;
  // The log of each page's chance.
  std::vector<double> Scores();
  void Rank();

  Order order_;
  int most_clicks_;
  const SiteMap& map_;
  Guide& guide_;
  std::vector<Opinion> opinions_;
  std::vector<SiteMap::Id> queue_;  // The best last.
  size_t taken_ = 0;
  size_t next_lesson_ = 0;
};

}  // namespace lyceum::crawler
