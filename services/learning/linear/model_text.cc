// A linear model as people read it.
#include <fmt/format.h>

#include "services/learning/linear/model.h"

namespace lyceum::learning {
namespace {

constexpr size_t kWordsShown = 20;

std::string Line(double weight, std::string_view name) {
  return fmt::format("  {:>+12.6g}  {}\n", weight + 0.0, name);
}

}  // namespace

std::string LinearModel::Text(const Schema& schema) const {
  const std::vector<Scaling::Input> inputs = features_.scaling().Describe(schema);
  const std::vector<std::string>& classes = schema.label.categories;
  std::string text;
  for (size_t score = 0; score < score_count(); ++score) {
    if (!schema.label.is_category()) {
      text += fmt::format("{} is the sum of\n", schema.label.name);
    } else if (classes.size() == 2) {
      text += fmt::format("the log odds of {} against {} are the sum of\n", classes[1], classes[0]);
    } else {
      text += fmt::format("the score of {} is the sum of\n", classes[score]);
    }
    text += ColumnsText(inputs, score, schema.label.origin) + WordsText(schema.vocabulary, score);
  }
  return text;
}

std::string LinearModel::ColumnsText(std::span<const Scaling::Input> inputs, size_t score,
                                     double origin) const {
  const std::vector<float>& offsets = calibration_.offsets;
  const double factor = calibration_.factor;
  double constant = origin + factor * dense_weights_(0, score) +
                    (offsets.size() == 2 ? offsets[1] - offsets[0] : offsets[score]);
  std::string lines;
  for (size_t i = 0; i < inputs.size(); ++i) {
    const double weight = factor * dense_weights_(1 + i, score) * inputs[i].factor;
    constant -= weight * inputs[i].centre;
    lines += Line(weight, "* " + inputs[i].name);
  }
  return Line(constant, "(constant)") + lines;
}

std::string LinearModel::WordsText(const Vocabulary& vocabulary, size_t score) const {
  std::vector<uint32_t> order = Indices(features_.term_count());
  const size_t shown = std::min(order.size(), kWordsShown);
  std::ranges::partial_sort(order, order.begin() + shown, {}, [&](uint32_t index) {
    return std::pair(-std::abs(TermWeight(index, score)), index);
  });
  std::string lines;
  for (const uint32_t index : std::span(order).first(shown)) {
    lines += Line(static_cast<double>(calibration_.factor) * TermWeight(index, score),
                  fmt::format("* tf-idf of \"{}\"", vocabulary.word(features_.WordOf(index))));
  }
  if (shown < order.size()) lines += fmt::format("  and {} more\n", order.size() - shown);
  return lines;
}

}  // namespace lyceum::learning
