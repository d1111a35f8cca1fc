#include <fmt/core.h>

#include "services/inference/mdp/formats.h"
#include "services/inference/reading/json.h"
#include "services/inference/reading/names.h"

namespace lyceum::mdp {
namespace {

using reading::At;
using reading::InvalidModel;
using reading::Json;

class JsonReader {
 public:
  explicit JsonReader(Context& context) : context_(context) {}

  absl::StatusOr<Model> Read(const Json& file) && {
    LYCEUM_RETURN_IF_ERROR(reading::CheckVersion(file));
    LYCEUM_RETURN_IF_ERROR(file.ExpectMembers(
        {"version", "comment", "discount", "values", "start", "states", "features"}));
    model_.discount = kNoDiscount;
    if (const Json* const discount = file.Find("discount")) {
      LYCEUM_ASSIGN_OR_RETURN(model_.discount, At("discount", discount->ToReal()));
    }
    if (const Json* const values = file.Find("values")) {
      LYCEUM_ASSIGN_OR_RETURN(model_.costs, MeansCosts(values->ToName().value_or("")));
    }
    LYCEUM_RETURN_IF_ERROR(ReadStates(file.Find("states")));
    if (const Json* const start = file.Find("start")) {
      LYCEUM_RETURN_IF_ERROR(At("start", ReadBranches(*start).status()));
      model_.start = branches_;
    }
    if (const Json* const features = file.Find("features"))
      LYCEUM_RETURN_IF_ERROR(At("features", ReadFeatures(*features)));
    model_.state_names = states_.all();
    model_.action_names = actions_.all();
    return std::move(model_);
  }

 private:
  absl::Status ReadStates(const Json* states) {
    if (states == nullptr || states->object() == nullptr || states->object()->empty())
      return InvalidModel(R"(expected "states": {STATE: {ACTION: {"reward": 1, "to": STATE}}})");
    for (const auto& [name, state] : *states->object()) LYCEUM_RETURN_IF_ERROR(states_.Add(name));
    for (const auto& [name, state] : *states->object()) {
      if (context_.ShouldStop(200)) return absl::CancelledError();
      if (auto status = ReadState(state); !status.ok()) return Within(Quoted(name), status);
      model_.EndState();
    }
    return absl::OkStatus();
  }

  absl::Status AddChoice(std::string_view action, double reward) {
    if (!actions_.FindExactly(action)) LYCEUM_RETURN_IF_ERROR(actions_.Add(action));
    model_.AddChoice(actions_.FindExactly(action).value_or(0), reward, branches_);
    return absl::OkStatus();
  }

  absl::Status ReadState(const Json& state) {
    branches_.clear();
    if (state.object() == nullptr) {
      LYCEUM_ASSIGN_OR_RETURN(const double reward, state.ToReal());
      return AddChoice(kEndAction, reward);
    }
    if (state.object()->empty()) return AddChoice(kEndAction, 0);
    for (const auto& [name, action] : *state.object()) {
      if (auto status = ReadAction(name, action); !status.ok()) return Within(Quoted(name), status);
    }
    return absl::OkStatus();
  }

  absl::Status ReadAction(const std::string& name, const Json& action) {
    LYCEUM_RETURN_IF_ERROR(action.ExpectMembers({model_.costs ? "cost" : "reward", "to"}));
    double fixed = 0;
    double expected = 0;
    if (const Json* const reward = action.Find(model_.costs ? "cost" : "reward")) {
      LYCEUM_ASSIGN_OR_RETURN(fixed, reward->ToReal());
    }
    branches_.clear();
    if (const Json* const to = action.Find("to")) {
      LYCEUM_ASSIGN_OR_RETURN(expected, ReadBranches(*to));
    }
    return AddChoice(name, fixed + expected);
  }

  // Sets `branches_`, and returns the expected reward that they carry.
  absl::StatusOr<double> ReadBranches(const Json& json) {
    branches_.clear();
    if (json.object() == nullptr) {
      LYCEUM_ASSIGN_OR_RETURN(const std::string name, json.ToName());
      LYCEUM_ASSIGN_OR_RETURN(const uint32_t target, states_.Require("state", name));
      branches_.push_back({target, 1});
      return 0;
    }
    std::vector<double> rewards(json.object()->size());
    for (const auto& [name, item] : *json.object()) {
      const Json::Array* const pair = item.array();
      if (pair != nullptr && pair->size() != 2)
        return InvalidModel(fmt::format("{}: expected [probability, reward]", Quoted(name)));
      if (pair != nullptr) {
        LYCEUM_ASSIGN_OR_RETURN(rewards[branches_.size()], pair->back().ToReal());
      }
      Branch& branch = branches_.emplace_back();
      LYCEUM_ASSIGN_OR_RETURN(branch.target, states_.Require("state", name));
      LYCEUM_ASSIGN_OR_RETURN(branch.probability,
                              (pair != nullptr ? pair->front() : item).ToReal());
    }
    LYCEUM_RETURN_IF_ERROR(NormaliseBranches(branches_));
    double expected = 0;
    for (size_t i = 0; i < rewards.size(); ++i) expected += branches_[i].probability * rewards[i];
    return expected;
  }

  absl::Status ReadFeatures(const Json& json) {
    if (json.object() == nullptr) return InvalidModel("expected {STATE: [1, 0.5, ...]}");
    std::vector<const Json::Array*> rows(states_.size());
    for (const auto& [name, row] : *json.object()) {
      LYCEUM_ASSIGN_OR_RETURN(const uint32_t state, states_.Require("state", name));
      rows[state] = row.array();
    }
    for (const uint32_t state : model_.States()) {
      if (rows[state] == nullptr || rows[state]->size() != rows[0]->size()) {
        return InvalidModel(fmt::format(
            "{} needs a list of numbers, as long as every other state's", Quoted(states_[state])));
      }
      for (uint32_t i = 0; i < rows[state]->size(); ++i) {
        LYCEUM_ASSIGN_OR_RETURN(const double value, (*rows[state])[i].ToReal());
        if (value != 0) model_.features.Append({i, value});
      }
      model_.features.EndRow();
    }
    return absl::OkStatus();
  }

  Context& context_;
  reading::Names states_;
  reading::Names actions_;
  std::vector<Branch> branches_;
  Model model_;
};

}  // namespace

absl::StatusOr<Model> ReadJson(const SourceText& source, Context& context) {
  LYCEUM_ASSIGN_OR_RETURN(const Json file, At(source.name, reading::ParseJson(source, context)));
  return At(source.name, JsonReader(context).Read(file));
}

}  // namespace lyceum::mdp
