#include "services/learning/mixtures/learners.h"

#include <fmt/core.h>

#include <array>

#include "services/core/components.h"
#include "services/learning/input/column_index.h"

namespace lyceum::learning {
namespace {

enum class Covariance : uint8_t { kFull, kDiagonal, kSpherical };

constexpr auto kAuto = OptionSpec::kAutomatic;
constexpr auto kReal = OptionSpec::Form::kReal;
constexpr size_t kMostForFullByDefault = 100;
constexpr size_t kMostWithArcs = 1000;
constexpr std::array<std::string_view, 3> kCovariances = {"full", "diagonal", "spherical"};

constexpr OptionSpec kComponents{.name = "components",
                                 .help = "networks in each mixture",
                                 .max = 1000,
                                 .default_text = kAuto,
                                 .min = 1};
constexpr OptionSpec kCovariance{
    .name = "covariance",
    .help = "by default full for up to 100 columns, and diagonal for more",
    .choices = kCovariances,
    .default_text = kAuto};
constexpr OptionSpec kParents{
    .name = "parents",
    .help = "the most of a node, chosen among the columns before it by name",
    .max = 100,
    .default_text = kAuto};
constexpr OptionSpec kVariance{.name = "variance",
                               .help = "hold the variance of every node's noise at this",
                               .max = 1'000'000'000'000'000,
                               .form = kReal,
                               .default_text = kAuto};
constexpr OptionSpec kRidge{
    .name = "ridge",
    .help = "the share of a column's variance that is added to each network's",
    .max = 100,
    .form = kReal,
    .default_text = kAuto};
constexpr OptionSpec kIterations{.name = "iterations",
                                 .help = "the most steps of EM",
                                 .default_value = 200,
                                 .max = 1'000'000,
                                 .min = 1};
constexpr OptionSpec kTolerance{.name = "tolerance",
                                .help = "EM ends when a row's log-likelihood gains less",
                                .form = kReal,
                                .default_text = "0.0001"};
constexpr OptionSpec kRestarts{.name = "restarts",
                               .help = "runs from different starts, of which the likeliest is kept",
                               .default_value = 1,
                               .max = 1000,
                               .min = 1};

absl::Status Refusal(const std::string& why) { return BadInput("INVALID_OPTION", why); }

absl::StatusOr<std::vector<GaussianNode>> NodesWith(std::span<const NamedArc> arcs,
                                                    const Schema& schema,
                                                    const Variables& variables) {
  std::vector<std::string> names(variables.numbers.size());
  std::vector<GaussianNode> nodes(names.size());
  for (uint32_t i = 0; i < names.size(); ++i) {
    names[i] = schema.features[variables.numbers[i]].name;
    nodes[i].variable = i;
  }
  const ColumnIndex index(names);
  for (const auto& [from, to] : arcs) {
    const std::optional<size_t> parent = index.Find(from);
    const std::optional<size_t> child = index.Find(to);
    if (!parent || !child) {
      return UnknownName("column of varying numbers", parent ? to : from,
                         std::vector<std::string_view>(names.begin(), names.end()));
    }
    if (!Contains(nodes[*child].parents, *parent)) nodes[*child].parents.push_back(*parent);
  }
  JaggedArray<uint32_t> parents;
  for (const GaussianNode& node : nodes) parents.AddRow(node.parents);
  const std::vector<uint32_t> ranks = StrongComponents(parents);
  for (const GaussianNode& node : nodes) {
    if (std::ranges::any_of(node.parents,
                            [&](uint32_t parent) { return ranks[parent] == ranks[node.variable]; }))
      return Refusal(fmt::format("the arcs lead in a circle through '{}'", names[node.variable]));
  }
  std::ranges::sort(nodes, {}, [&](const GaussianNode& node) { return ranks[node.variable]; });
  return nodes;
}

absl::StatusOr<Trained> Train(const Dataset& data, const OptionValues& options, Context& context) {
  Variables variables = Variables::Of(data);
  LYCEUM_ASSIGN_OR_RETURN(const MixtureSettings settings,
                          SettingsFor(*data.schema, variables, options));
  MixtureFit fit = FitMixtures(data, variables, settings, context);
  if (fit.mixtures.empty()) return Trained();
  return Trained{std::make_unique<ClassMixtures>(std::move(variables), std::move(fit.mixtures))};
}

}  // namespace

absl::StatusOr<MixtureSettings> SettingsFor(const Schema& schema, const Variables& variables,
                                            const OptionValues& options,
                                            std::span<const NamedArc> arcs) {
  constexpr double kLeastVariance = 1e-60;
  if (std::ranges::count(std::array{options.Has(kCovariance), options.Has(kParents), !arcs.empty()},
                         true) > 1)
    return Refusal("give only one of arcs, option 'covariance' and option 'parents'");
  MixtureSettings settings{.components = options.Has(kComponents) ? options.Get(kComponents) : 0,
                           .iterations = options.Get(kIterations),
                           .tolerance = options.GetReal(kTolerance),
                           .restarts = options.Get(kRestarts)};
  if (options.Has(kRidge)) settings.ridge = options.GetReal(kRidge);
  NetworkShapeRules& shape = settings.shape;
  if (options.Has(kVariance)) {
    if (options.GetReal(kVariance) < kLeastVariance) return Refusal("a variance must be above 0");
    shape.fixed_variance = options.GetReal(kVariance);
  }
  const bool suits_full =
      variables.numbers.size() <= kMostForFullByDefault && !options.Has(kVariance);
  Covariance covariance = suits_full ? Covariance::kFull : Covariance::kDiagonal;
  if (options.Has(kCovariance)) covariance = static_cast<Covariance>(options.Get(kCovariance));
  shape.most_parents = covariance == Covariance::kFull ? SIZE_MAX : 0;
  if (options.Has(kParents)) shape.most_parents = options.Get(kParents);
  shape.shares_variance = covariance == Covariance::kSpherical;
  if (!arcs.empty()) {
    LYCEUM_ASSIGN_OR_RETURN(shape.given, NodesWith(arcs, schema, variables));
  }
  if (shape.allows_arcs() && variables.numbers.size() > kMostWithArcs)
    return Refusal(fmt::format("networks with arcs take at most {} columns", kMostWithArcs));
  return settings;
}

LearnerEntry MixtureLearner() {
  return {.description = {"mixture",
                          "a mixture of Gaussians or linear-Gaussian networks for each class, "
                          "which can also draw synthetic rows",
                          {kComponents, kCovariance, kParents, kVariance, kRidge, kIterations,
                           kTolerance, kRestarts}},
          .train = Train,
          .load = ClassMixtures::Load};
}

}  // namespace lyceum::learning
