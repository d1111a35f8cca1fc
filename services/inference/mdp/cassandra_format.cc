#include <fmt/core.h>

#include <charconv>

#include "services/core/diagnostics.h"
#include "services/core/scanner.h"
#include "services/inference/mdp/cassandra_tables.h"
#include "services/inference/mdp/formats.h"
#include "services/inference/reading/names.h"
#include "services/inference/reading/numbers.h"

namespace lyceum::mdp {
namespace {

using reading::InvalidModel;
using reading::Names;

constexpr size_t kMaxChoices = 100'000'000;

std::optional<uint32_t> WholeNumber(std::string_view text) {
  uint32_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

// The states, the actions or the observations.
struct Axis {
  absl::StatusOr<uint32_t> Find(std::string_view word) const {
    const std::optional<uint32_t> number = WholeNumber(word);
    if (!number || names.FindExactly(word)) return names.Require(kind, word);
    if (*number < size) return *number;
    return InvalidModel(
        fmt::format("there is no {} {}; they run from 0 to {}", kind, word, size - 1));
  }
  std::string NameOf(size_t i) const { return names.size() > 0 ? names[i] : std::to_string(i); }

  std::string_view kind;
  uint32_t size = 0;
  Names names;  // Empty if the file gives only a count.
};

class CassandraReader {
 public:
  CassandraReader(const SourceText& source, Context& context)
      : source_(source), context_(context), scanner_(source, '#') {}

  absl::StatusOr<Model> Read() && {
    model_.discount = kNoDiscount;
    Advance();
    Advance();
    while (!token_.empty()) {
      const absl::Status status = ReadStatement();
      if (context_.stopped()) return Model();
      if (status.ok()) continue;
      Diagnostics diagnostics;
      const size_t offset =
          token_.empty() ? source_.bytes.size() : token_.data() - source_.bytes.data();
      diagnostics.Error({&source_, static_cast<uint32_t>(offset)}, MessageOf(status));
      return diagnostics.ToStatus("INVALID_MODEL");
    }
    LYCEUM_RETURN_IF_ERROR(reading::At(source_.name, Build()));
    return std::move(model_);
  }

 private:
  void Advance() {
    constexpr size_t kBytesForAToken = 24;
    token_ = std::exchange(next_, {});
    if (context_.ShouldStop(20) || !context_.FitsInMemory(++tokens_ * kBytesForAToken)) return;
    if (!scanner_.SkipBlanks()) return;
    const bool is_colon = scanner_.Peek() == ':';
    next_ = scanner_.TakeToken([&](char byte) { return !is_colon && byte != ':'; });
  }

  bool Take(std::string_view word) {
    if (!EqualsIgnoringCase(token_, word)) return false;
    Advance();
    return true;
  }

  bool AtStatement() const {
    return token_.empty() || next_ == ":" ||
           (EqualsIgnoringCase(token_, "start") &&
            (EqualsIgnoringCase(next_, "include") || EqualsIgnoringCase(next_, "exclude")));
  }

  absl::Status Expected(std::string_view what) const {
    return InvalidModel(fmt::format("expected {}, found {}", what,
                                    token_.empty() ? "the end of the file" : Quoted(token_)));
  }

  bool TakeKey(std::string_view key) { return next_ == ":" && Take(key) && Take(":"); }

  absl::StatusOr<double> TakeNumber() {
    const std::optional<double> number = reading::ParseFraction(token_);
    if (!number) return Expected("a number");
    Advance();
    return *number;
  }

  absl::StatusOr<uint32_t> TakeIndex(const Axis& axis) {
    if (Take("*")) return kAny;
    LYCEUM_ASSIGN_OR_RETURN(const uint32_t index, axis.Find(token_));
    Advance();
    return index;
  }

  absl::Status ReadStatement() {
    if (TakeKey("T")) return ReadProbabilities(transitions_, states_);
    if (TakeKey("R")) return ReadRewards();
    if (TakeKey("O")) return ReadProbabilities(sightings_, observations_);
    if (TakeKey("states")) return ReadAxis(states_);
    if (TakeKey("actions")) return ReadAxis(actions_);
    if (TakeKey("observations")) return ReadAxis(observations_);
    if (Take("start")) return ReadStart();
    if (TakeKey("discount")) {
      LYCEUM_ASSIGN_OR_RETURN(model_.discount, TakeNumber());
    } else if (TakeKey("values")) {
      LYCEUM_ASSIGN_OR_RETURN(model_.costs, MeansCosts(token_));
      Advance();
    } else {
      return Expected("discount:, values:, states:, actions:, observations:, start:, T:, O: or R:");
    }
    return absl::OkStatus();
  }

  absl::Status ReadAxis(Axis& axis) {
    if (axis.size > 0 || has_tables_)
      return InvalidModel(fmt::format("the {}s must be declared once, at the top", axis.kind));
    const std::string_view first = token_;
    for (; !AtStatement(); Advance()) LYCEUM_RETURN_IF_ERROR(axis.names.Add(token_));
    axis.size = axis.names.size();
    if (const std::optional<uint32_t> count = WholeNumber(first); count && axis.size == 1)
      axis = {axis.kind, *count};
    if (axis.size > 0 && axis.size <= kMaxChoices) return absl::OkStatus();
    return InvalidModel(fmt::format("a model has 1 to {} {}s", kMaxChoices, axis.kind));
  }

  absl::Status PrepareTables() {
    constexpr size_t kBytesForAChoice = 80;
    if (has_tables_) return absl::OkStatus();
    if (states_.size == 0 || actions_.size == 0)
      return InvalidModel("'states:' and 'actions:' must come first");
    const size_t choices = size_t{states_.size} * actions_.size;
    if (choices > kMaxChoices || !context_.FitsInMemory(choices * kBytesForAChoice))
      return InvalidModel(fmt::format("states times actions may be at most {}", kMaxChoices));
    transitions_ = ProbabilityTable(actions_.size, states_.size, states_.size);
    sightings_ = ProbabilityTable(actions_.size, states_.size, observations_.size);
    is_partially_observed_ = observations_.size > 0;
    observations_.size = std::max(observations_.size, 1U);
    has_tables_ = true;
    return absl::OkStatus();
  }

  absl::Status ReadStart() {
    if (states_.size == 0) return InvalidModel("'states:' must come first");
    if (!context_.FitsInMemory(size_t{states_.size} * 40)) return absl::OkStatus();
    const bool excludes = Take("exclude");
    const bool is_list = excludes || Take("include");
    if (!Take(":")) return Expected("':'");
    model_.start.clear();
    if (Take("uniform")) return absl::OkStatus();
    const bool is_row = !is_list && reading::ParseFraction(token_) &&
                        (reading::ParseFraction(next_) || !states_.Find(token_).ok());
    std::vector<bool> is_listed(states_.size);
    while (!is_row && !AtStatement()) {
      LYCEUM_ASSIGN_OR_RETURN(const uint32_t state, states_.Find(token_));
      is_listed[state] = true;
      Advance();
    }
    const auto count = std::count(is_listed.begin(), is_listed.end(), !excludes);
    for (uint32_t state = 0; state < states_.size; ++state) {
      if (is_row) {
        LYCEUM_ASSIGN_OR_RETURN(const double probability, TakeNumber());
        if (probability != 0) model_.start.push_back({state, probability});
      } else if (is_listed[state] != excludes) {
        model_.start.push_back({state, 1.0 / static_cast<double>(count)});
      }
    }
    return reading::At("start", NormaliseBranches(model_.start));
  }

  absl::Status ReadRow(ProbabilityTable& table, uint32_t action, uint32_t state, const Axis& to) {
    const bool resets = &to == &states_ && Take("reset");
    const bool is_uniform = resets ? model_.start.empty() : Take("uniform");
    table.Set(action, state, kAny, is_uniform ? 1.0 / to.size : 0);
    for (size_t i = 0; resets && i < model_.start.size(); ++i)
      table.Set(action, state, model_.start[i].target, model_.start[i].probability);
    for (uint32_t column = 0; column < to.size && !resets && !is_uniform; ++column) {
      LYCEUM_ASSIGN_OR_RETURN(const double probability, TakeNumber());
      if (probability != 0) table.Set(action, state, column, probability);
    }
    return absl::OkStatus();
  }

  absl::Status ReadProbabilities(ProbabilityTable& table, const Axis& to) {
    LYCEUM_RETURN_IF_ERROR(PrepareTables());
    if (&to == &observations_ && !is_partially_observed_)
      return InvalidModel("'O:' needs 'observations:' at the top");
    LYCEUM_ASSIGN_OR_RETURN(const uint32_t action, TakeIndex(actions_));
    if (Take(":")) {
      LYCEUM_ASSIGN_OR_RETURN(const uint32_t state, TakeIndex(states_));
      if (!Take(":")) return ReadRow(table, action, state, to);
      LYCEUM_ASSIGN_OR_RETURN(const uint32_t column, TakeIndex(to));
      LYCEUM_ASSIGN_OR_RETURN(const double probability, TakeNumber());
      table.Set(action, state, column, probability);
      return absl::OkStatus();
    }
    if (EqualsIgnoringCase(token_, "uniform")) return ReadRow(table, action, kAny, to);
    const bool is_identity = to.size == states_.size && Take("identity");
    if (is_identity) table.Set(action, kAny, kAny, 0);
    for (uint32_t state = 0; state < states_.size && !context_.ShouldStop(); ++state) {
      if (is_identity) table.Set(action, state, state, 1);
      if (!is_identity) LYCEUM_RETURN_IF_ERROR(ReadRow(table, action, state, to));
    }
    return absl::OkStatus();
  }

  absl::Status ReadRewards() {
    LYCEUM_RETURN_IF_ERROR(PrepareTables());
    const std::array<const Axis*, 4> axes = {&actions_, &states_, &states_, &observations_};
    RewardTable::Key key = {};
    size_t given = 0;
    do {
      LYCEUM_ASSIGN_OR_RETURN(key[given], TakeIndex(*axes[given]));
    } while (++given < key.size() && Take(":"));
    // A number follows for each value of the other indices, the last varying fastest.
    for (size_t carry = key.size(); carry >= given;) {
      LYCEUM_ASSIGN_OR_RETURN(const double reward, TakeNumber());
      rewards_.Set({key[0], key[1], key[2], is_partially_observed_ ? key[3] : kAny}, reward);
      for (carry = key.size() - 1; carry >= given && ++key[carry] == axes[carry]->size; --carry)
        key[carry] = 0;
    }
    return absl::OkStatus();
  }

  absl::Status GetRow(const ProbabilityTable& table, char letter, uint32_t action, uint32_t state,
                      std::vector<Branch>& row) {
    table.Row(action, state, row);
    if (context_.ShouldStop(50 + 10 * row.size())) return absl::CancelledError();
    absl::Status status = NormaliseBranches(row);
    if (status.ok()) return status;
    return Within(
        fmt::format("{}: {} : {}", letter, actions_.NameOf(action), states_.NameOf(state)), status);
  }

  absl::StatusOr<double> ExpectedReward(uint32_t action, uint32_t state, std::span<Branch> row) {
    const bool needs_sightings = rewards_.DependsOn(3);
    if (!needs_sightings && !rewards_.DependsOn(2)) return rewards_.Get({action, state, 0, 0});
    double expected = 0;
    std::vector<Branch> sightings = {{0, 1}};
    for (const Branch& next : row) {
      if (needs_sightings)
        LYCEUM_RETURN_IF_ERROR(GetRow(sightings_, 'O', action, next.target, sightings));
      for (const Branch& seen : sightings) {
        expected += next.probability * seen.probability *
                    rewards_.Get({action, state, next.target, seen.target});
      }
    }
    return expected;
  }

  absl::Status Build() {
    LYCEUM_RETURN_IF_ERROR(PrepareTables());
    transitions_.Finish();
    if (rewards_.DependsOn(3)) sightings_.Finish();
    std::vector<Branch> row;
    for (uint32_t state = 0; state < states_.size; ++state) {
      for (uint32_t action = 0; action < actions_.size; ++action) {
        LYCEUM_RETURN_IF_ERROR(GetRow(transitions_, 'T', action, state, row));
        LYCEUM_ASSIGN_OR_RETURN(const double reward, ExpectedReward(action, state, row));
        model_.AddChoice(action, reward, row);
        const size_t branches = model_.targets.size();
        if (branches > kMaxBranches || !context_.FitsInMemory(branches * 2 * sizeof(Branch)))
          return InvalidModel(fmt::format("a model has at most {} transitions", kMaxBranches));
      }
      model_.EndState();
      model_.state_names.push_back(states_.NameOf(state));
    }
    for (uint32_t i = 0; i < actions_.size; ++i) model_.action_names.push_back(actions_.NameOf(i));
    if (is_partially_observed_)
      model_.notes.emplace_back("this POMDP is treated as an MDP, as if its states could be seen");
    return absl::OkStatus();
  }

  const SourceText& source_;
  Context& context_;
  Scanner scanner_;
  std::string_view token_;  // Empty at the end.
  std::string_view next_;
  size_t tokens_ = 0;
  Axis states_{"state"};
  Axis actions_{"action"};
  Axis observations_{"observation"};
  bool has_tables_ = false;
  bool is_partially_observed_ = false;
  ProbabilityTable transitions_;
  ProbabilityTable sightings_;
  RewardTable rewards_;
  Model model_;
};

}  // namespace

absl::StatusOr<Model> ReadCassandra(const SourceText& source, Context& context) {
  return CassandraReader(source, context).Read();
}

}  // namespace lyceum::mdp
