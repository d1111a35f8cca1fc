#include "services/inference/sequences/inference.h"

#include <cmath>

namespace lyceum::sequences {
namespace {

// It keeps each step's scores, and finds the best predecessor only for the states on the path.
class Viterbi {
 public:
  Viterbi(const Model& model, const Observations& observations, Context& context)
      : states_(model.size()),
        context_(context),
        emissions_(model, observations, Emissions::Scale::kLogarithmic),
        log_start_(1, states_, kLogZero),
        log_transitions_(states_, states_, kLogZero),
        log_transposed_(states_ + 1, states_, kLogZero),
        predicted_(1, states_),
        block_(kBlockSteps, states_, kLogZero),
        scores_(LongestSequence(observations), states_) {
    for (size_t from = 0; from < states_; ++from) {
      log_start_[0][from] = std::log(model.start[from]);
      log_transposed_[states_][from] = 0;
      for (size_t to = 0; to < states_; ++to)
        log_transposed_[to][from] = log_transitions_[from][to] =
            std::log(model.transitions(from, to));
    }
  }

  void Run(Steps sequence, Inference& result) {
    std::copy_n(log_start_[0], predicted_.width(), predicted_[0]);
    double log_probability = 0;
    for (size_t index = 0; index < BlockCount(sequence); ++index) {
      const Steps block = BlockOf(sequence, index);
      if (context_.ShouldStop(block.size() * states_ * states_)) return;
      const double taken =
          ViterbiBlock(log_transitions_, emissions_.Rows(block), predicted_[0], block_);
      for (size_t i = 0; taken == kLogZero && i < block.size(); ++i) {
        if (*std::max_element(block_[i], block_[i] + states_) > kLogZero) continue;
        result.impossible_step = block.first + i;
        return;
      }
      log_probability += taken + emissions_.log_offset();
      block_.CopyOut(block.size(), &scores_(block.first - sequence.first, 0));
    }
    result.log_likelihoods.push_back(log_probability + scores_.row(sequence.size() - 1).maxCoeff());
    uint32_t next = states_;
    for (size_t index = BlockCount(sequence); index-- > 0;) {
      const Steps block = BlockOf(sequence, index);
      block_.CopyIn(block.size(), &scores_(block.first - sequence.first, 0));
      TraceBackBlock(log_transposed_, block_, block.size(), next, &result.path[block.first]);
      next = result.path[block.first];
    }
  }

 private:
  size_t states_;
  Context& context_;
  Emissions emissions_;
  Padded log_start_;
  Padded log_transitions_;
  Padded log_transposed_;
  Padded predicted_;
  Padded block_;
  Matrix scores_;
};

}  // namespace

bool FitsTrellis(const Model& model, size_t steps, Context& context) {
  return context.FitsInMemory(WorkingBytes(model) + steps * (model.size() + 1) * sizeof(double));
}

size_t LongestSequence(const Observations& observations) {
  size_t longest = 0;
  for (const Steps sequence : observations.sequences) longest = std::max(longest, sequence.size());
  return longest;
}

ForwardBackward::ForwardBackward(const Model& model, const Observations& observations,
                                 Context& context, Matrix* transition_counts)
    : model_(model),
      observations_(observations),
      context_(context),
      transition_counts_(transition_counts),
      scaled_(model, observations, context) {}

LogPasses::Likelihood ForwardBackward::Run(Steps sequence, Posterior posterior, double* rows) {
  if (const std::optional<double> logarithm = scaled_.Forward(sequence, rows)) {
    if (posterior == Posterior::kSmoothed && !context_.stopped())
      scaled_.Backward(sequence, rows, transition_counts_ != nullptr);
    return {*logarithm};
  }
  if (!logarithmic_) logarithmic_.emplace(model_, observations_, context_);
  const LogPasses::Likelihood likelihood = logarithmic_->Forward(sequence, rows);
  if (likelihood.impossible_step || context_.stopped()) return likelihood;
  if (posterior == Posterior::kSmoothed) logarithmic_->Backward(sequence, rows, transition_counts_);
  if (posterior == Posterior::kFiltered && rows != nullptr)
    std::transform(rows, rows + sequence.size() * model_.size(), rows, Power);
  return likelihood;
}

Inference Infer(const Model& model, const Observations& observations, Posterior posterior,
                Context& context) {
  Inference result;
  const size_t kept = posterior == Posterior::kNone ? 0 : observations.steps();
  if (!FitsTrellis(model, kept, context)) return result;
  result.probabilities.resize(kept, model.size());
  ForwardBackward passes(model, observations, context);
  for (const Steps sequence : observations.sequences) {
    const LogPasses::Likelihood likelihood = passes.Run(
        sequence, posterior, kept > 0 ? &result.probabilities(sequence.first, 0) : nullptr);
    result.log_likelihoods.push_back(likelihood.logarithm);
    result.impossible_step = likelihood.impossible_step;
    if (result.impossible_step || context.stopped()) break;
  }
  return result;
}

Inference Decode(const Model& model, const Observations& observations, Context& context) {
  Inference result;
  if (!FitsTrellis(model, LongestSequence(observations), context)) return result;
  result.path.resize(observations.steps());
  Viterbi viterbi(model, observations, context);
  for (const Steps sequence : observations.sequences) {
    viterbi.Run(sequence, result);
    if (result.impossible_step || context.stopped()) break;
  }
  return result;
}

}  // namespace lyceum::sequences
