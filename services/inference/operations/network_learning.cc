// NetworkLearningService.
#include <fmt/core.h>

#include <cmath>

#include "absl/strings/ascii.h"
#include "lyceum/v1/network_learning.pb.h"
#include "services/core/text.h"
#include "services/inference/fitting/study.h"
#include "services/inference/formats/reader.h"
#include "services/inference/operations/network_formats.h"
#include "services/inference/operations/operations.h"
#include "services/inference/structure/learn.h"
#include "services/runtime/running.h"
#include "services/runtime/source.h"
#include "services/runtime/unless_stopped.h"

namespace lyceum::inference {
namespace {

using Texts = google::protobuf::RepeatedPtrField<std::string>;

absl::Status BadOption(const std::string& message) { return BadInput("INVALID_OPTION", message); }

// `names` are in the order of the enumeration, and the first is the default.
template <typename Kind>
absl::StatusOr<Kind> KindFrom(const std::string& name, std::string_view what,
                              std::initializer_list<std::string_view> names) {
  const auto found = std::ranges::find(names, absl::AsciiStrToLower(name));
  if (found == names.end() && !name.empty()) return UnknownName(what, name, names);
  return static_cast<Kind>(name.empty() ? 0 : found - names.begin());
}

absl::StatusOr<Estimator> EstimatorFrom(const v1::NetworkEstimator& given) {
  Estimator estimator{.alpha = given.alpha(), .sample_size = given.prior_rows()};
  LYCEUM_ASSIGN_OR_RETURN(estimator.kind, KindFrom<Estimator::Kind>(given.estimate(), "estimate",
                                                                    {"ml", "map", "bayes"}));
  return estimator;
}

absl::StatusOr<double> SampleSizeFrom(double given) {
  if (given == 0) return 1;
  if (given >= 1e-6 && given <= 1e6) return given;
  return BadOption("the equivalent sample size is from 1e-6 to 1e6");
}

TableOptions TableOptionsFrom(const v1::NetworkTableSettings& given) {
  TableOptions options{{given.missing_words().begin(), given.missing_words().end()},
                       {given.ignored_columns().begin(), given.ignored_columns().end()},
                       given.count_column()};
  for (const auto& [name, states] : given.states())
    options.states[name] = {states.names().begin(), states.names().end()};
  return options;
}

absl::StatusOr<TypedArcs> ArcsFrom(const Texts& texts) {
  return TypedArcs::Parse(std::vector<std::string>(texts.begin(), texts.end()));
}

absl::StatusOr<std::vector<Arc>> ArcsIn(const Network& network, const Texts& texts) {
  LYCEUM_ASSIGN_OR_RETURN(const TypedArcs typed, ArcsFrom(texts));
  if (typed.arcs.empty() && !typed.names.empty())
    return BadInput("INVALID_ARCS", "write an arc as 'A -> B'");
  return typed.In(network);
}

absl::StatusOr<SourceText> Load(const v1::Source& source, std::string_view role, Context& context) {
  absl::StatusOr<SourceText> text = LoadSource(source, role, context);
  if (context.stopped()) return absl::CancelledError();
  return text;
}

void CopyScores(const Scores& scores, v1::LearnedNetwork::Scores& message) {
  message.set_log_likelihood(scores.log_likelihood);
  message.set_bic(scores.bic);
  message.set_aic(scores.aic);
  if (scores.bdeu) message.set_bdeu(*scores.bdeu);
  if (scores.k2) message.set_k2(*scores.k2);
}

v1::LearnedNetwork Describe(const Study& study, const Learned& learned) {
  const Fitted& fitted = learned.fitted;
  const Network& network = fitted.network;
  v1::LearnedNetwork message;
  for (const Arc arc : ArcsOf(network)) {
    v1::LearnedNetwork::Arc& added = *message.add_arcs();
    added.set_parent(network.variables[arc.parent].name);
    added.set_child(network.variables[arc.child].name);
  }
  message.set_variable_count(network.size());
  message.set_parameter_count(network.ParameterCount());
  message.set_rows(study.observations.size());
  message.set_missing_values(study.observations.GapCount());
  if (learned.scores) CopyScores(*learned.scores, *message.mutable_scores());
  if (!fitted.log_likelihoods.empty()) {
    v1::LearnedNetwork::Em& em = *message.mutable_em();
    em.mutable_log_likelihoods()->Assign(fitted.log_likelihoods.begin(),
                                         fitted.log_likelihoods.end());
    em.set_starts(fitted.starts);
    em.set_converged(fitted.has_converged);
  }
  for (const std::string& note : study.notes) message.add_notes(note);
  const UnseenRows unseen(network, fitted.counts);
  message.set_unseen_rows(unseen.count);
  if (unseen.count > 0) {
    message.add_notes(fmt::format("no data for {} of probabilities, left uniform{} {}",
                                  Counted(unseen.count, "row"),
                                  unseen.count == 1 ? ":" : ", such as", unseen.first));
  }
  return message;
}

// Without a format there is no file.
template <typename Reply>
Reply ReplyWith(const Study& study, const Learned& learned, const NetworkFormat* format,
                Context& context) {
  Reply reply;
  *reply.mutable_network() = Describe(study, learned);
  if (format != nullptr) {
    reply.mutable_network()->set_text(format->WriteIfItFits(learned.fitted.network, context));
    if (reply.network().text().empty()) reply.clear_network();
  }
  reply.set_outcome(OutcomeSoFar(context));
  return reply;
}

absl::StatusOr<const NetworkFormat*> FormatFrom(const std::string& name) {
  return NetworkFormat::Named(name.empty() ? "bif" : name);
}

absl::StatusOr<FitOptions> FitOptionsFrom(const v1::FitNetworkRequest& request) {
  FitOptions options{.starts = request.starts(),
                     .starts_from_tables = request.start_from_network()};
  LYCEUM_ASSIGN_OR_RETURN(options.estimator, EstimatorFrom(request.estimator()));
  if (request.iterations() > 0) options.iterations = request.iterations();
  if (request.tolerance() != 0) options.tolerance = request.tolerance();
  if (options.tolerance < 0 || !std::isfinite(options.tolerance))
    return BadOption("the tolerance is a number above 0");
  if (options.starts_from_tables && !request.has_network())
    return BadOption("arcs have no probabilities to start from; give a network file");
  return options;
}

absl::StatusOr<Study> StudyFrom(const v1::FitNetworkRequest& request, Context& context) {
  if (request.has_network() != request.arcs().empty())
    return BadOption("give either a network file or arcs");
  TableOptions options = TableOptionsFrom(request.table());
  options.hidden = {request.hidden().begin(), request.hidden().end()};
  LYCEUM_ASSIGN_OR_RETURN(const SourceText data, Load(request.data(), "data", context));
  if (!request.has_network()) {
    LYCEUM_ASSIGN_OR_RETURN(const TypedArcs arcs, ArcsFrom(request.arcs()));
    return StudyOfArcs(data, arcs, options, context);
  }
  LYCEUM_ASSIGN_OR_RETURN(const SourceText file, Load(request.network(), "network", context));
  LYCEUM_ASSIGN_OR_RETURN(Network network, ReadNetwork(file, context));
  return StudyOfNetwork(data, std::move(network), options, context);
}

absl::StatusOr<v1::FitNetworkResponse> FitNetwork(const v1::FitNetworkRequest& request,
                                                  Context& context) {
  LYCEUM_ASSIGN_OR_RETURN(const FitOptions options, FitOptionsFrom(request));
  LYCEUM_ASSIGN_OR_RETURN(const double sample_size, SampleSizeFrom(request.sample_size()));
  LYCEUM_ASSIGN_OR_RETURN(const NetworkFormat* format, FormatFrom(request.format()));
  LYCEUM_ASSIGN_OR_RETURN(const Study study, StudyFrom(request, context));
  LYCEUM_ASSIGN_OR_RETURN(FitResult result,
                          Fit(study.network, study.observations, options, context));
  if (!result.best) {
    auto reply = Stopped<v1::FitNetworkResponse>(context);
    reply.set_remark(result.remark);
    return reply;
  }
  const Scores scores(*result.best, study.observations, sample_size);
  return ReplyWith<v1::FitNetworkResponse>(study, {*std::move(result.best), scores},
                                           request.scores_only() ? nullptr : format, context);
}

absl::StatusOr<Study> StudyFrom(const v1::LearnNetworkRequest& request, Context& context) {
  LYCEUM_ASSIGN_OR_RETURN(const SourceText data, Load(request.data(), "data", context));
  return StudyOfColumns(data, TableOptionsFrom(request.table()), context);
}

absl::StatusOr<v1::LearnNetworkResponse> Learn(const v1::LearnNetworkRequest& request,
                                               Context& context) {
  SearchOptions search;
  LYCEUM_ASSIGN_OR_RETURN(search.criterion.kind,
                          KindFrom<Criterion::Kind>(request.score(), "score", {"bic", "bdeu"}));
  LYCEUM_ASSIGN_OR_RETURN(search.criterion.sample_size, SampleSizeFrom(request.sample_size()));
  if (request.has_max_parents()) search.rules.max_parents = request.max_parents();
  if (request.effort() != 0) search.effort = request.effort();
  LYCEUM_ASSIGN_OR_RETURN(const Estimator estimator, EstimatorFrom(request.estimator()));
  LYCEUM_ASSIGN_OR_RETURN(const NetworkFormat* format, FormatFrom(request.format()));
  LYCEUM_ASSIGN_OR_RETURN(const Study study, StudyFrom(request, context));
  LYCEUM_ASSIGN_OR_RETURN(search.rules.required, ArcsIn(study.network, request.required_arcs()));
  LYCEUM_ASSIGN_OR_RETURN(search.rules.forbidden, ArcsIn(study.network, request.forbidden_arcs()));
  LYCEUM_ASSIGN_OR_RETURN(const Learned learned, LearnNetwork(study.network, study.observations,
                                                              search, estimator, context));
  return ReplyWith<v1::LearnNetworkResponse>(study, learned, format, context);
}

}  // namespace

void RegisterNetworkLearning(Registry& registry) {
  registry.Add(UnlessStopped(FitNetwork), AlwaysHeavy<v1::FitNetworkRequest>);
  registry.Add(UnlessStopped(Learn), AlwaysHeavy<v1::LearnNetworkRequest>);
}

}  // namespace lyceum::inference
