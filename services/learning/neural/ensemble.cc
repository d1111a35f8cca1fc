#include "services/learning/neural/ensemble.h"

#include <fmt/core.h>

#include <array>
#include <numeric>
#include <string_view>

#include "absl/strings/str_join.h"
#include "services/learning/neural/network_archive.h"

namespace lyceum::learning {
namespace {

class Ensemble final : public Predictor {
 public:
  Ensemble(Scaling scaling, std::vector<Network> members, Vote vote)
      : scaling_(std::move(scaling)), members_(std::move(members)), vote_(vote) {
    for (const Network& member : members_)
      scratch_per_row_ = std::max(scratch_per_row_, member.scratch_per_row());
  }

  void Predict(const Dataset& data, size_t first_row, MatrixRef out) const override {
    constexpr size_t kMostBlockRows = 96;
    constexpr size_t kMostBlockFloats = 1 << 18;
    const size_t total = out.rows();
    const size_t input_stride = StrideFor(scaling_.input_count());
    const size_t floats_per_row = input_stride + scratch_per_row_;
    const size_t block = std::min({total, kMostBlockRows, kMostBlockFloats / floats_per_row + 1});
    thread_local AlignedFloats memory;
    if (memory.size() < block * floats_per_row) memory.resize(block * floats_per_row);
    const Rows inputs{memory.data(), input_stride};
    for (size_t first = 0; first < total; first += block) {
      const size_t rows = std::min(block, total - first);
      for (size_t row = 0; row < rows; ++row)
        scaling_.Apply(RowOf(data.values, first_row + first + row), inputs[row]);
      out.middleRows(first, rows).setZero();
      for (const Network& member : members_) {
        const ConstRows outputs = member.Run(inputs, rows, inputs[block]);
        for (size_t row = 0; row < rows; ++row)
          CastVote(member.shape(), outputs[row], RowOf(out, first + row));
      }
    }
  }

  void Save(ArchiveWriter& writer) const override {
    scaling_.Save(writer);
    writer.Put(vote_);
    writer.Put<uint64_t>(members_.size());
    for (const Network& member : members_) SaveNetwork(member, writer);
  }

  std::string Summary() const override {
    constexpr std::array<std::string_view, 4> kNames = {"ReLU", "sigmoid", "tanh", "softmax"};
    const NetworkShape& shape = members_[0].shape();
    size_t weights = 0;
    for (const Network& member : members_) weights += member.shape().WeightCount();
    return fmt::format(
        "{} {}, {} units, {} output, {} weights",
        members_.size() == 1 ? "network" : fmt::format("vote of {} networks", members_.size()),
        absl::StrJoin(shape.sizes, "-"), kNames[static_cast<size_t>(shape.hidden)],
        kNames[static_cast<size_t>(shape.output)], weights);
  }

  const Network& first() const { return members_.front(); }

 private:
  void CastVote(const NetworkShape& shape, const float* outputs, std::span<float> sums) const {
    const auto members = static_cast<float>(members_.size());
    if (vote_ == Vote::kMean) return AddProbabilities(shape, outputs, 1 / members, sums);
    AddProbabilities(shape, outputs, 1 / members / (members + 1), sums);
    const size_t count = shape.sizes.back();
    const size_t best = count < sums.size() ? static_cast<size_t>(outputs[0] > 0.5F)
                                            : std::max_element(outputs, outputs + count) - outputs;
    sums[best] += 1 / (members + 1);
  }

  Scaling scaling_;
  std::vector<Network> members_;
  Vote vote_;
  size_t scratch_per_row_ = 0;
};

}  // namespace

size_t OutputsFor(size_t classes, Activation output) {
  return classes == 2 && output == Activation::kSigmoid ? 1 : classes;
}

void AddProbabilities(const NetworkShape& shape, const float* outputs, float weight,
                      std::span<float> sums) {
  const size_t count = shape.sizes.back();
  if (count < sums.size()) {
    sums[0] += weight * (1 - outputs[0]);
    sums[1] += weight * outputs[0];
    return;
  }
  if (shape.output == Activation::kSigmoid) weight /= std::reduce(outputs, outputs + count);
  for (size_t i = 0; i < count; ++i) sums[i] += weight * outputs[i];
}

std::unique_ptr<Predictor> MakeEnsemble(Scaling scaling, std::vector<Network> members, Vote vote) {
  return std::make_unique<Ensemble>(std::move(scaling), std::move(members), vote);
}

std::unique_ptr<Predictor> LoadEnsemble(ArchiveReader& reader, const Schema& schema) {
  Scaling scaling = Scaling::Load(reader, schema);
  const Vote vote = reader.GetEnum(Vote::kMajority);
  std::vector<Network> members;
  for (size_t left = reader.GetCount(); left > 0; --left) {
    std::optional<Network> member = LoadNetwork(reader);
    if (!member.has_value()) return nullptr;
    reader.Require(member->input_count() == scaling.input_count());
    reader.Require(member->output_count() ==
                   OutputsFor(schema.class_count(), member->shape().output));
    members.push_back(*std::move(member));
  }
  if (!reader.Require(!members.empty())) return nullptr;
  return MakeEnsemble(std::move(scaling), std::move(members), vote);
}

const Network* FirstNetworkOf(const Predictor& predictor) {
  const auto* const ensemble = dynamic_cast<const Ensemble*>(&predictor);
  return ensemble == nullptr ? nullptr : &ensemble->first();
}

}  // namespace lyceum::learning
