#include "clients/crawler/guide.h"

#include <set>

#include "absl/strings/ascii.h"
#include "services/learning/bayes/naive_bayes.h"
#include "services/learning/data/tokenizer.h"
#include "services/learning/models/model_file.h"
#include "services/learning/models/registry.h"

namespace lyceum::crawler {
namespace {

using learning::Column;

// Each different word once.
std::string WordsOf(std::string_view text) {
  thread_local learning::Tokenizer tokenizer;
  std::set<std::string, std::less<>> seen;
  std::string words;
  while (!text.empty()) {
    for (const std::string_view word : tokenizer.Take(text)) {
      if (seen.emplace(word).second) words.append(word).append(" ");
    }
  }
  return words;
}

learning::Schema FirstSchema() {
  const auto column = [](std::string name, std::vector<std::string> categories) {
    return Column{std::move(name), Column::Kind::kCategory, std::move(categories)};
  };
  const std::vector<std::string> shares = {"none", "some", "half", "most"};
  return {.features = {column("links", {"1", "4", "16", "64"}), column("image_links", shares),
                       column("short_capitalised_links", shares)},
          .text_columns = {"words"},
          .label = column("page", {"unproductive", "productive"}),
          .file_columns = {"links", "image_links", "short_capitalised_links", "words", "page"}};
}

bool IsAlike(const Column& a, const Column& b) {
  return a.name == b.name && a.kind == b.kind && a.categories == b.categories;
}

}  // namespace

Clues Clues::OfLink(const Address& address, const Link& link) {
  return {WordsOf(link.text + " " + Unescaped(address.target) + (link.has_image ? " img" : ""))};
}

Clues Clues::OfPage(const Page& page) {
  constexpr size_t kShortText = 20;
  const auto count = static_cast<float>(std::max<size_t>(page.links.size(), 1));
  const auto share = [&](auto holds) {
    return std::ceil(3 * static_cast<float>(std::ranges::count_if(page.links, holds)) / count);
  };
  const auto is_a_label = [](const Link& link) {
    return link.text.size() <= kShortText && absl::ascii_isupper(link.text[0]);
  };
  return {WordsOf(page.text),
          {std::min(std::floor(std::log2(count) / 2), 3.0F), share(&Link::has_image),
           share(is_a_label)}};
}

absl::Status Guide::Recall(const SourceText& file) {
  LYCEUM_ASSIGN_OR_RETURN(recalled_, learning::LoadModel(file));
  const learning::Schema ours = FirstSchema();
  if (recalled_.learner->description.name == "bayes" &&
      IsAlike(recalled_.schema->label, ours.label) &&
      recalled_.schema->text_columns == ours.text_columns &&
      std::ranges::equal(recalled_.schema->features, ours.features, IsAlike))
    return absl::OkStatus();
  return BadInput("INVALID_MODEL", file.name + ": this model is not a crawl's");
}

void Guide::Learn(std::span<const Example> examples) {
  // Without a find it would only learn that nothing is worth a look.
  if (std::ranges::none_of(examples, &Example::is_productive)) return;
  auto schema =
      std::make_shared<learning::Schema>(recalled_.schema ? *recalled_.schema : FirstSchema());
  learning::Dataset data{schema, learning::Matrix(examples.size(), schema->features.size())};
  std::vector<std::string> documents;
  for (const auto& [link, page, is_productive] : examples) {
    std::ranges::copy(page->traits, learning::RowOf(data.values, documents.size()).begin());
    documents.push_back(link->words + page->words);
    data.labels.push_back(is_productive ? 1 : 0);
  }
  Context context;
  data.words = schema->vocabulary.Learn(
      std::vector<std::string_view>(documents.begin(), documents.end()), context);
  current_ = {.schema = schema,
              .learner = FindByName(learning::Learners(), "learner", "bayes").value(),
              .rows = recalled_.rows + examples.size(),
              .predictor = recalled_.predictor
                               ? recalled_.predictor->Updated(data)
                               : learning::NaiveBayes::Train({.alpha = 0.3}, data, context)};
}

std::vector<double> Guide::Judge(std::span<const Clues* const> clues) const {
  std::vector<double> odds(clues.size());
  if (!model().predictor) return odds;
  // The last row knows nothing, and so gives the prior.
  const Clues nothing;
  learning::Dataset data{model().schema, learning::Matrix(clues.size() + 1, nothing.traits.size())};
  std::vector<std::string_view> documents;
  for (size_t row = 0; row <= clues.size(); ++row) {
    const Clues& each = row < clues.size() ? *clues[row] : nothing;
    std::ranges::copy(each.traits, learning::RowOf(data.values, row).begin());
    documents.emplace_back(each.words);
  }
  Context context;
  data.words = data.schema->vocabulary.Count(documents, context);
  learning::Matrix chances(data.size(), 2);
  model().predictor->Predict(data, 0, chances);
  const auto log_odds = [&](size_t row) {
    constexpr double kLeast = 1e-30;
    const std::span<const float> pair = learning::RowOf(chances, row);
    return std::log((pair[1] + kLeast) / (pair[0] + kLeast));
  };
  for (size_t row = 0; row < clues.size(); ++row) {
    const auto words = static_cast<double>(data.words[row].size());
    odds[row] = (log_odds(row) - log_odds(clues.size())) / std::sqrt(words + 1);
  }
  return odds;
}

std::string Guide::Save() const { return model().predictor ? learning::SaveModel(model()) : ""; }

}  // namespace lyceum::crawler
