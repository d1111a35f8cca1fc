#include "services/inference/sequences/model_file.h"

#include <fmt/format.h>

#include "services/core/text.h"
#include "services/inference/reading/json.h"
#include "services/inference/reading/numbers.h"

namespace lyceum::sequences {
namespace {

using reading::At;
using reading::InvalidModel;
using reading::Json;

size_t LengthOf(const Json& json) {
  if (json.array() != nullptr) return json.array()->size();
  return json.object() != nullptr ? json.object()->size() : 1;
}

// The first item of a list or an object; otherwise the value itself.
const Json* FirstOf(const Json* json) {
  if (LengthOf(*json) == 0) return json;
  if (json->array() != nullptr) return &json->array()->front();
  return json->object() != nullptr ? &json->object()->front().item : json;
}

// Visits the items of a list in the order of `names`, or of an object by their names.
template <typename Visit>
absl::Status ForEachNamed(const Json& json, const Names& names, std::string_view kind,
                          Visit visit) {
  if (json.object() != nullptr) {
    for (const auto& [name, item] : *json.object()) {
      LYCEUM_ASSIGN_OR_RETURN(const uint32_t number, names.Require(kind, name));
      if (auto status = visit(number, item); !status.ok()) return Within(Quoted(name), status);
    }
    return absl::OkStatus();
  }
  if (json.array() == nullptr || LengthOf(json) != names.size()) {
    return InvalidModel(fmt::format("expected a list with an item for each of {}, or {{NAME: ...}}",
                                    Counted(names.size(), kind)));
  }
  for (size_t i = 0; i < names.size(); ++i) {
    if (auto status = visit(i, (*json.array())[i]); !status.ok())
      return Within(Quoted(names[i]), status);
  }
  return absl::OkStatus();
}

absl::Status Store(const Json& json, double& number) {
  LYCEUM_ASSIGN_OR_RETURN(number, json.ToReal());
  return absl::OkStatus();
}

// A name alone is certain.
absl::Status ReadDistribution(const Json& json, const Names& names, std::string_view kind,
                              std::span<double> row) {
  if (json.text() != nullptr) {
    LYCEUM_ASSIGN_OR_RETURN(const uint32_t certain, names.Require(kind, *json.text()));
    row[certain] = 1;
  } else {
    LYCEUM_RETURN_IF_ERROR(ForEachNamed(
        json, names, kind, [&](size_t i, const Json& item) { return Store(item, row[i]); }));
  }
  return reading::Normalise(row);
}

absl::Status ReadNumbers(const Json& json, std::span<double> row) {
  if (LengthOf(json) != row.size() || row.empty())
    return InvalidModel(fmt::format("expected {}", Counted(std::max(row.size(), 1UL), "number")));
  for (size_t i = 0; i < row.size(); ++i)
    LYCEUM_RETURN_IF_ERROR(Store(json.array() != nullptr ? (*json.array())[i] : json, row[i]));
  return absl::OkStatus();
}

absl::StatusOr<Names> ListedNames(const Json& list) {
  if (list.array() == nullptr) return InvalidModel("expected a list of names");
  Names names;
  for (const Json& item : *list.array()) {
    LYCEUM_ASSIGN_OR_RETURN(const std::string name, item.ToName());
    LYCEUM_RETURN_IF_ERROR(names.Add(name));
  }
  return names;
}

absl::Status AddKeys(const Json& json, Names& names) {
  if (json.object() == nullptr) return absl::OkStatus();
  for (const auto& [name, item] : *json.object()) {
    if (!names.FindExactly(name)) LYCEUM_RETURN_IF_ERROR(names.Add(name));
  }
  return absl::OkStatus();
}

class ModelReader {
 public:
  ModelReader(const Json& file, Context& context) : file_(file), context_(context) {}

  absl::StatusOr<Model> Read() && {
    LYCEUM_RETURN_IF_ERROR(reading::CheckVersion(file_));
    LYCEUM_RETURN_IF_ERROR(
        file_.ExpectMembers({"version", "comment", "states", "start", "transitions", "symbols",
                             "emissions", "means", "variances"}));
    LYCEUM_RETURN_IF_ERROR(ReadChain());
    const bool is_gaussian = Has("means") || Has("variances");
    const bool is_discrete = Has("symbols") || Has("emissions");
    if (is_gaussian && is_discrete)
      return InvalidModel("a model has symbols and emissions, or means and variances, not both");
    if (is_gaussian) LYCEUM_RETURN_IF_ERROR(ReadGaussians());
    if (is_discrete) LYCEUM_RETURN_IF_ERROR(ReadEmissions());
    return std::move(model_);
  }

 private:
  bool Has(std::string_view member) const { return file_.Find(member) != nullptr; }

  absl::StatusOr<const Json*> Require(std::string_view member) const {
    if (Has(member)) return file_.Find(member);
    return InvalidModel(fmt::format("the member '{}' is missing", member));
  }

  // `read_row` fills a row of zeros from a state's item.
  template <typename ReadRow>
  absl::Status ReadTable(const std::string& member, size_t columns, Matrix& table,
                         ReadRow read_row) {
    LYCEUM_ASSIGN_OR_RETURN(const Json* const json, Require(member));
    if (!context_.FitsInMemory(model_.size() * columns * sizeof(double)))
      return InvalidModel("the model is too large");
    table.setZero(model_.size(), columns);
    std::vector<bool> is_given(model_.size());
    const auto visit = [&](size_t state, const Json& item) {
      if (is_given[state]) return InvalidModel("the row is given twice");
      is_given[state] = true;
      return read_row(item, RowOf(table, state));
    };
    LYCEUM_RETURN_IF_ERROR(At(member, ForEachNamed(*json, model_.states, "state", visit)));
    const size_t missing = std::ranges::find(is_given, false) - is_given.begin();
    if (missing == model_.size()) return absl::OkStatus();
    return InvalidModel(fmt::format("{}: {} has no row", member, Quoted(model_.states[missing])));
  }

  absl::Status ReadDistributions(const std::string& member, const Names& names,
                                 std::string_view kind, Matrix& table) {
    return ReadTable(member, names.size(), table, [&](const Json& item, std::span<double> row) {
      return ReadDistribution(item, names, kind, row);
    });
  }

  absl::Status ReadChain() {
    LYCEUM_ASSIGN_OR_RETURN(const Json* const rows, Require("transitions"));
    if (LengthOf(*rows) == 0 || LengthOf(*rows) > kMaxStates)
      return InvalidModel(fmt::format("a model has 1 to {} states", kMaxStates));
    if (const Json* const list = file_.Find("states")) {
      LYCEUM_ASSIGN_OR_RETURN(model_.states, At("states", ListedNames(*list)));
    } else if (rows->object() != nullptr) {
      LYCEUM_RETURN_IF_ERROR(AddKeys(*rows, model_.states));
    } else {
      model_.states = Names::Numbered(LengthOf(*rows));
    }
    LYCEUM_RETURN_IF_ERROR(
        ReadDistributions("transitions", model_.states, "state", model_.transitions));
    const Json* const start = file_.Find("start");
    model_.start.assign(model_.size(), start != nullptr ? 0 : 1.0 / model_.size());
    if (start == nullptr) return absl::OkStatus();
    return At("start", ReadDistribution(*start, model_.states, "state", model_.start));
  }

  absl::Status ReadEmissions() {
    LYCEUM_ASSIGN_OR_RETURN(const Json* const rows, Require("emissions"));
    if (const Json* const list = file_.Find("symbols")) {
      LYCEUM_ASSIGN_OR_RETURN(model_.symbols, At("symbols", ListedNames(*list)));
    } else if (FirstOf(rows)->array() != nullptr) {
      model_.symbols = Names::Numbered(LengthOf(*FirstOf(rows)));
    } else {
      const auto add = [&](size_t, const Json& row) { return AddKeys(row, model_.symbols); };
      LYCEUM_RETURN_IF_ERROR(At("emissions", ForEachNamed(*rows, model_.states, "state", add)));
    }
    return ReadDistributions("emissions", model_.symbols, "symbol", model_.emissions);
  }

  absl::Status ReadGaussians() {
    LYCEUM_ASSIGN_OR_RETURN(const Json* const means, Require("means"));
    const size_t dimensions = LengthOf(*FirstOf(means));
    LYCEUM_RETURN_IF_ERROR(ReadTable("means", dimensions, model_.means, ReadNumbers));
    LYCEUM_RETURN_IF_ERROR(ReadTable("variances", dimensions, model_.variances, ReadNumbers));
    if (model_.variances.minCoeff() >= kLeastVariance) return absl::OkStatus();
    return InvalidModel(fmt::format("variances: each must be at least {}", kLeastVariance));
  }

  const Json& file_;
  Context& context_;
  Model model_;
};

std::string NamesText(const Names& names) {
  std::vector<std::string> quoted(names.size());
  std::ranges::transform(names.all(), quoted.begin(), reading::JsonString);
  return fmt::format("[{}]", fmt::join(quoted, ", "));
}

std::string TableText(const Names& states, const Matrix& table) {
  std::string text = "{";
  for (size_t state = 0; state < states.size(); ++state) {
    text += fmt::format("{}\n    {}: [{}]", state == 0 ? "" : ",",
                        reading::JsonString(states[state]), fmt::join(RowOf(table, state), ", "));
  }
  return text + "\n  }";
}

}  // namespace

absl::StatusOr<Model> ReadModel(const SourceText& source, Context& context) {
  LYCEUM_ASSIGN_OR_RETURN(const Json file, At(source.name, reading::ParseJson(source, context)));
  absl::StatusOr<Model> model = At(source.name, ModelReader(file, context).Read());
  return context.stopped() ? Model() : std::move(model);
}

std::string WriteModel(const Model& model) {
  std::string text = "{\n  \"version\": 1";
  const auto add = [&](std::string_view member, const std::string& value) {
    text += fmt::format(",\n  \"{}\": {}", member, value);
  };
  add("states", NamesText(model.states));
  add("start", fmt::format("[{}]", fmt::join(model.start, ", ")));
  add("transitions", TableText(model.states, model.transitions));
  if (model.dimensions() > 0) {
    add("means", TableText(model.states, model.means));
    add("variances", TableText(model.states, model.variances));
  } else if (model.is_hidden()) {
    add("symbols", NamesText(model.symbols));
    add("emissions", TableText(model.states, model.emissions));
  }
  return text + "\n}\n";
}

}  // namespace lyceum::sequences
