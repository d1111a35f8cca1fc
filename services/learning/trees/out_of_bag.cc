#include "services/learning/trees/out_of_bag.h"

namespace lyceum::learning {
namespace {

// Votes are whole numbers, whose sums over 10,000 trees a float holds exactly in any order.
constexpr uint64_t kWholeVote = 1024;

}  // namespace

OutOfBag::OutOfBag(const Dataset& data, uint64_t memory_bytes) : data_(data) {
  const size_t class_count = data.schema->class_count();
  if (data.size() * class_count * sizeof(float) > memory_bytes / 4) return;
  votes_.setZero(static_cast<Eigen::Index>(data.size()), static_cast<Eigen::Index>(class_count));
}

void OutOfBag::Add(const Tree& tree, std::span<const uint32_t> rows) {
  if (votes_.size() == 0) return;
  std::vector<Walk> walks(rows.size());
  for (size_t i = 0; i < rows.size(); ++i)
    walks[i] = {.tree = &tree, .row = RowOf(data_.values, rows[i]).data()};
  for (size_t first = 0; first < walks.size(); first += kMostWalks)
    FindLeaves(std::span(walks).subspan(first, std::min(kMostWalks, walks.size() - first)));
  const std::scoped_lock lock(mutex_);
  for (size_t i = 0; i < rows.size(); ++i) {
    const Node& leaf = *walks[i].node;
    tree.ForEachClass(leaf, [&](ClassCount count) {
      const uint64_t vote =
          leaf.link == 0 ? kWholeVote : (kWholeVote * count.rows + leaf.rows - 1) / leaf.rows;
      votes_(rows[i], count.label) += static_cast<float>(vote);
    });
  }
}

std::vector<std::pair<std::string, double>> OutOfBag::Figures() {
  constexpr Eigen::Index kEnoughRows = 4000;
  const std::scoped_lock lock(mutex_);
  double rows = 0;
  double right = 0;
  double loss = 0;
  for (Eigen::Index row = 0; row < votes_.rows(); row += 1 + votes_.rows() / kEnoughRows) {
    const float total = votes_.row(row).sum();
    if (total == 0) continue;
    const uint32_t label = data_.labels[row];
    ++rows;
    right += LargestAt(RowOf(votes_, row)) == label ? 1 : 0;
    // One more vote, shared by all classes, keeps the loss finite.
    loss -= std::log((votes_(row, label) + static_cast<double>(kWholeVote) / votes_.cols()) /
                     (total + kWholeVote));
  }
  if (rows == 0) return {};
  return {{"loss", loss / rows}, {"accuracy", right / rows}};
}

std::optional<HeldOut> OutOfBag::Predictions() && {
  std::vector<uint32_t> rows;
  for (uint32_t row = 0; row < votes_.rows(); ++row) {
    const float total = votes_.row(row).sum();
    if (total == 0) continue;
    votes_.row(static_cast<Eigen::Index>(rows.size())) = votes_.row(row) / total;
    rows.push_back(row);
  }
  if (rows.empty()) return std::nullopt;
  votes_.conservativeResize(static_cast<Eigen::Index>(rows.size()), Eigen::NoChange);
  return HeldOut{"out-of-bag rows", std::move(rows), std::move(votes_)};
}

}  // namespace lyceum::learning
