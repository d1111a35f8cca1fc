#include "services/inference/structure/set_scores.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "services/core/input_limits.h"
#include "services/inference/fitting/scores.h"

namespace lyceum::inference {
namespace {

constexpr size_t kStreams = 4;

}  // namespace

SetScores::SetScores(const Network& network, const Observations& observations, Criterion criterion)
    : observations_(observations),
      criterion_(criterion),
      indicators_(network, observations),
      totals_(indicators_.width()),
      rows_(observations.size()) {
  for (const VariableId variable : network.ids()) sizes_.push_back(network.StateCount(variable));
  is_binary_ = std::ranges::all_of(sizes_, [](uint32_t size) { return size == 2; });
  sizes_.push_back(1);
  terms_with_.resize(sizes_.size());
  std::iota(rows_.begin(), rows_.end(), 0);
  indicators_.Count(rows_, totals_);
  if (criterion.kind == Criterion::Kind::kBic)
    cost_of_cell_ = std::llround(std::log(rows_.size()) / 2 * kScoreUnit);
}

Score SetScores::Terms::Compute(uint32_t count) const {
  if (count == 0) return 0;
  return std::llround(kScoreUnit *
                      (alpha == 0 ? count * std::log(count) : LogRisingFactorial(alpha, count)));
}

const SetScores::Terms& SetScores::TermsFor(uint64_t cells) {
  const bool is_bic = criterion_.kind == Criterion::Kind::kBic;
  const auto [entry, is_new] = terms_.try_emplace(is_bic ? 0 : cells);
  Terms& terms = entry->second;
  if (!is_new) return terms;
  terms.alpha = is_bic ? 0 : criterion_.sample_size / static_cast<double>(cells);
  const size_t kept = std::min<size_t>(rows_.size() + 1, is_bic ? 1 << 16 : 1 << 10);
  for (uint32_t count = 0; count < kept; ++count) terms.small.push_back(terms.Compute(count));
  return terms;
}

uint64_t SetScores::WorthwhileBytes() const {
  return std::clamp<uint64_t>(rows_.size() / 8, 64, 512) * kMebibyte;
}

uint64_t SetScores::CellsOf(const VariableSet& set) const {
  uint64_t cells = 1;
  for (const uint32_t variable : set) cells *= sizes_[variable];
  return cells;
}

void SetScores::GroupRows(const VariableSet& set, size_t cells) {
  cell_of_row_.assign(rows_.size(), 0);
  for (const uint32_t variable : set) {
    const uint16_t size = sizes_[variable];
    std::ranges::transform(
        cell_of_row_, observations_.columns[variable], cell_of_row_.begin(),
        [size](uint16_t cell, uint16_t state) -> uint16_t { return cell * size + state; });
  }
  // A counting sort. Most rows are in a few cells, so with one counter for each cell every row
  // would wait for the one before it.
  const size_t length = rows_.size() / kStreams;
  const auto for_each_row = [&](uint32_t* counters, auto visit) {
    for (size_t i = 0; i < length; ++i) {
      for (size_t stream = 0, row = i; stream < kStreams; ++stream, row += length)
        visit(counters[cell_of_row_[row] * kStreams + stream], row);
    }
    for (size_t row = length * kStreams; row < rows_.size(); ++row)
      visit(counters[cell_of_row_[row] * kStreams + kStreams - 1], row);
  };
  starts_.assign(cells * kStreams + 2, 0);
  for_each_row(&starts_[2], [](uint32_t& count, size_t /*row*/) { ++count; });
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for_each_row(&starts_[1], [&](uint32_t& next, size_t row) { rows_[next++] = row; });
}

void SetScores::AddCell(uint32_t rows, std::span<const uint32_t> counts, std::span<Score> scores) {
  if (is_binary_ && rows < scores.size()) {
    const Terms& terms = *terms_with_.front();
    splits_.resize(rows + 1);
    for (uint32_t first = 0; first <= rows; ++first)
      splits_[first] = terms[first] + terms[rows - first];
    for (size_t variable = 0; variable + 1 < scores.size(); ++variable)
      scores[variable] += splits_[counts[variable]];
    scores.back() += (*terms_with_.back())[rows];
    return;
  }
  const uint32_t* count = counts.data();
  for (size_t variable = 0; variable < scores.size(); ++variable) {
    const Terms& terms = *terms_with_[variable];
    uint32_t rest = rows;
    Score sum = 0;
    for (const uint32_t* end = count + sizes_[variable] - 1; count != end; ++count) {
      sum += terms[*count];
      rest -= *count;
    }
    scores[variable] += sum + terms[rest];
  }
}

std::vector<Score> SetScores::Compute(const VariableSet& set, Context& context) {
  const uint64_t cells = CellsOf(set);
  std::vector<Score> scores(sizes_.size());
  for (size_t variable = 0; variable < sizes_.size(); ++variable) {
    const bool is_as_before = variable > 0 && sizes_[variable] == sizes_[variable - 1];
    terms_with_[variable] =
        is_as_before ? terms_with_[variable - 1] : &TermsFor(cells * sizes_[variable]);
    scores[variable] = -cost_of_cell_ * static_cast<Score>(cells * sizes_[variable]);
  }
  GroupRows(set, cells);
  // The fullest cell has what the others leave of the totals.
  std::span<const uint32_t> fullest;
  std::vector<uint32_t> rest = totals_;
  std::vector<uint32_t> counts(totals_.size());
  for (size_t cell = 0; cell < cells; ++cell) {
    std::span<const uint32_t> rows(rows_.data() + starts_[cell * kStreams],
                                   rows_.data() + starts_[(cell + 1) * kStreams]);
    if (rows.size() > fullest.size()) std::swap(rows, fullest);
    if (rows.empty()) continue;
    indicators_.Count(rows, counts);
    AddCell(rows.size(), counts, scores);
    std::ranges::transform(rest, counts, rest.begin(), std::minus());
    context.ShouldStop(counts.size() + counts.size() * rows.size() / 64);
  }
  AddCell(fullest.size(), rest, scores);
  context.ShouldStop(rows_.size() + cells);
  return scores;
}

SetScores::Entry SetScores::Of(const VariableSet& set, Context& context) {
  std::vector<Score>& scores = known_[set];
  if (scores.empty()) scores = Compute(set, context);
  return {scores.back(), std::span(scores).first(scores.size() - 1)};
}

}  // namespace lyceum::inference
