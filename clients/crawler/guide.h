// Naive Bayes on whether a page is productive, from its words, its traits, and the words of the
// link that led to it. A link that is not followed yet is judged as a page of which only that is
// known.
#pragma once

#include <array>
#include <cmath>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "clients/crawler/address.h"
#include "clients/crawler/page.h"
#include "services/core/source_text.h"
#include "services/learning/models/model.h"

namespace lyceum::crawler {

struct Clues {
  static Clues OfLink(const Address& address, const Link& link);
  static Clues OfPage(const Page& page);

  std::string words;
  // The number of links, the share that are images, and the share with short capitalised texts.
  std::array<float, 3> traits = {NAN, NAN, NAN};
};

struct Example {
  const Clues* link;
  const Clues* page;
  bool is_productive;
};

class Guide {
 public:
  // What `Save` gave after earlier crawls. It is a classifier's model file.
  absl::Status Recall(const SourceText& file);
  // In place of the examples of the last call.
  void Learn(std::span<const Example> examples);
  // Log odds, damped since words are far from independent. Zero until both kinds have been seen.
  std::vector<double> Judge(std::span<const Clues* const> clues) const;
  // Empty if it knows nothing.
  std::string Save() const;

 private:
  const learning::Model& model() const { return current_.predictor ? current_ : recalled_; }

  learning::Model recalled_;
  learning::Model current_;
};

}  // namespace lyceum::crawler
