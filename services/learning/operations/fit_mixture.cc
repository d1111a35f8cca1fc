#include <fmt/core.h>

#include "services/learning/mixtures/learners.h"
#include "services/learning/models/model_file.h"
#include "services/learning/operations/inputs.h"
#include "services/learning/operations/mixtures.h"
#include "services/learning/operations/replies.h"
#include "services/runtime/artifact.h"

namespace lyceum::learning {
namespace {

// Makes each component of the one mixture a class, so that classifying a row finds its cluster.
void MakeClassesOfComponents(std::vector<Mixture>& mixtures, Schema& schema) {
  Mixture components = std::move(mixtures.front());
  std::ranges::stable_sort(components, std::greater(), &Component::weight);
  mixtures.clear();
  schema.label.categories.clear();
  for (Component& component : components) {
    mixtures.emplace_back().push_back(std::move(component));
    schema.label.categories.push_back(std::to_string(mixtures.size()));
  }
}

void AddComponents(const ClassMixtures& model, const Schema& schema,
                   v1::FitMixtureResponse& reply) {
  for (size_t label = 0; label < model.mixtures().size(); ++label) {
    for (const Component& component : model.mixtures()[label]) {
      v1::FitMixtureResponse::Component& copy = *reply.add_components();
      copy.set_label(schema.label.categories[label]);
      copy.set_weight(component.weight);
      for (const NodeEquation& equation : model.EquationsOf(component, schema)) {
        v1::FitMixtureResponse::Node& node = *copy.add_nodes();
        node.set_name(equation.name);
        node.set_mean(equation.mean);
        node.set_variance(equation.variance);
        node.set_intercept(equation.intercept);
        for (const auto& [parent, weight] : equation.terms)
          (*node.mutable_weights())[parent] = weight;
      }
    }
  }
}

v1::FitMixtureResponse FiguresOf(const MixtureFit& fit, const Reading& rows,
                                 const Context& context) {
  v1::FitMixtureResponse reply;
  reply.set_outcome(OutcomeSoFar(context));
  reply.mutable_log_likelihoods()->Add(fit.log_likelihoods.begin(), fit.log_likelihoods.end());
  reply.set_converged(fit.has_converged);
  reply.set_parameters(fit.parameters);
  reply.set_bic(fit.Bic(rows.data.size()));
  AddNotes(rows.notes, reply);
  for (const std::string& name : rows.data.schema->text_columns)
    AddNotes({fmt::format("'{}' is left out: it is text", name)}, reply);
  return reply;
}

}  // namespace

absl::StatusOr<v1::FitMixtureResponse> FitMixtureOperation(const v1::FitMixtureRequest& request,
                                                           Context& context) {
  constexpr size_t kMostListedParameters = 50'000;
  if (!request.name().empty()) LYCEUM_RETURN_IF_ERROR(CheckStoredName(request.name()));
  LYCEUM_ASSIGN_OR_RETURN(const Method method, MixtureMethodFrom(request.settings()));
  const bool has_label = request.has_labels() || !request.settings().label().empty();
  LYCEUM_ASSIGN_OR_RETURN(const Reading rows,
                          TrainingRowsFrom(request.data(), request.labels(), request.settings(),
                                           {.has_label = has_label}, context));
  if (context.stopped()) return Stopped<v1::FitMixtureResponse>(context);
  Schema schema = *rows.data.schema;
  schema.text_columns.clear();
  schema.vocabulary = {};
  Variables variables = Variables::Of(rows.data);
  if (variables.numbers.empty() && variables.categories.empty())
    return BadInput("INVALID_DATA", "no column of numbers or categories varies");
  std::vector<NamedArc> arcs;
  for (const auto& arc : request.arcs()) arcs.emplace_back(arc.parent(), arc.child());
  LYCEUM_ASSIGN_OR_RETURN(const MixtureSettings settings,
                          SettingsFor(schema, variables, method.options(), arcs));
  MixtureFit fit = FitMixtures(rows.data, variables, settings, context);
  if (fit.mixtures.empty()) return Stopped<v1::FitMixtureResponse>(context);

  v1::FitMixtureResponse reply = FiguresOf(fit, rows, context);
  if (!has_label) MakeClassesOfComponents(fit.mixtures, schema);
  auto mixtures = std::make_unique<ClassMixtures>(std::move(variables), std::move(fit.mixtures));
  if (fit.parameters <= kMostListedParameters) AddComponents(*mixtures, schema, reply);
  Model model = method.ModelOf(rows.data, std::move(mixtures));
  model.schema = std::make_shared<const Schema>(std::move(schema));
  *reply.mutable_description() = DescriptionOf(model);
  LYCEUM_ASSIGN_OR_RETURN(*reply.mutable_model(), MakeArtifact(SaveModel(model), request.name()));
  return reply;
}

}  // namespace lyceum::learning
