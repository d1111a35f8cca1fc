#include "clients/cli/learning_text.h"
#include "clients/cli/model_names.h"
#include "clients/cli/output_file.h"
#include "lyceum/v1/artifacts.pb.h"

namespace lyceum::cli {
namespace {

using enum Parameter::Count;

absl::StatusOr<v1::Reference> LookUp(const v1::StoredName& stored, Connection& server) {
  v1::GetReferenceRequest request;
  request.set_name(stored.name());
  request.set_version(stored.version());
  v1::Reference reference;
  LYCEUM_RETURN_IF_ERROR(server.Call(request, reference, nullptr));
  return reference;
}

std::string WithPublisher(const v1::Reference& reference) {
  if (!reference.published()) return NameAndVersion(reference);
  return fmt::format("{}\tpublished by {}", NameAndVersion(reference),
                     reference.publisher().empty() ? "you" : reference.publisher());
}

absl::StatusOr<ExitStatus> Describe(const Arguments& arguments, Session& session) {
  if (arguments.Has("--text") && arguments.Has("--graphviz"))
    return BadInput("USAGE", "give either --text or --graphviz");
  v1::DescribeModelRequest request;
  LYCEUM_ASSIGN_OR_RETURN(*request.mutable_model(), ModelSource(arguments.Get("MODEL"), session));
  request.set_include_text(arguments.Has("--text"));
  request.set_include_graphviz(arguments.Has("--graphviz"));
  v1::DescribeModelResponse reply;
  LYCEUM_RETURN_IF_ERROR(session.Call(request, reply));
  if (reply.outcome() != v1::OUTCOME_SOLVED) return session.Conclude(reply.outcome());
  if (!request.include_text() && !request.include_graphviz()) {
    PrintDescription(reply.description(), session);
    return ExitStatus::kAnswered;
  }
  std::string_view whole = request.include_text() ? reply.text() : reply.graphviz();
  if (whole.empty())
    return BadInput("USAGE",
                    fmt::format("a {} model has no such form", reply.description().learner()));
  if (whole.ends_with('\n')) whole.remove_suffix(1);
  session.PrintLine(whole);
  return ExitStatus::kAnswered;
}

absl::StatusOr<ExitStatus> List(const Arguments& /*arguments*/, Session& session) {
  LYCEUM_RETURN_IF_ERROR(session.Server().status());
  v1::ListReferencesRequest request;
  do {
    v1::ListReferencesResponse reply;
    LYCEUM_RETURN_IF_ERROR(session.Call(request, reply));
    for (const v1::Reference& reference : reply.references())
      session.PrintLine(WithPublisher(reference));
    request.set_page_token(reply.next_page_token());
  } while (!request.page_token().empty());
  return ExitStatus::kAnswered;
}

absl::StatusOr<v1::Outcome> TryOut(const v1::Source& model, Connection& server) {
  v1::DescribeModelRequest request;
  *request.mutable_model() = model;
  v1::DescribeModelResponse reply;
  LYCEUM_RETURN_IF_ERROR(server.Call(request, reply, nullptr));
  return reply.outcome();
}

absl::StatusOr<ExitStatus> Upload(const Arguments& arguments, Session& session) {
  LYCEUM_ASSIGN_OR_RETURN(Connection* const server, session.Server());
  v1::CreateReferenceRequest naming;
  LYCEUM_ASSIGN_OR_RETURN(*naming.mutable_name(), NewName(arguments.Get("NAME")));
  LYCEUM_ASSIGN_OR_RETURN(v1::Source model, session.ReadSource(arguments.Get("MODEL")));
  LYCEUM_ASSIGN_OR_RETURN(*naming.mutable_sha256(), server->Upload(model.data()));
  model.set_sha256(naming.sha256());
  // Only what the server can load gets the name, which clients may be using.
  LYCEUM_ASSIGN_OR_RETURN(const v1::Outcome outcome, TryOut(model, *server));
  if (outcome != v1::OUTCOME_SOLVED) return session.Conclude(outcome);
  v1::Reference reference;
  LYCEUM_RETURN_IF_ERROR(session.Call(naming, reference));
  session.PrintLine(NameAndVersion(reference));
  return ExitStatus::kAnswered;
}

absl::StatusOr<ExitStatus> Download(const Arguments& arguments, Session& session) {
  LYCEUM_ASSIGN_OR_RETURN(Connection* const server, session.Server());
  LYCEUM_RETURN_IF_ERROR(CheckOutputPath(arguments.Get("--out"), {}));
  LYCEUM_ASSIGN_OR_RETURN(const v1::Reference reference,
                          LookUp(ParseStoredName(arguments.Get("NAME")), *server));
  LYCEUM_ASSIGN_OR_RETURN(const std::string bytes, server->Download(reference.sha256()));
  LYCEUM_RETURN_IF_ERROR(WriteOutputFile(arguments.Get("--out"), bytes));
  session.PrintLine(NameAndVersion(reference));
  return ExitStatus::kAnswered;
}

absl::StatusOr<ExitStatus> Delete(const Arguments& arguments, Session& session) {
  LYCEUM_ASSIGN_OR_RETURN(Connection* const server, session.Server());
  const v1::StoredName stored = ParseStoredName(arguments.Get("NAME"));
  if (arguments.Has("--all") == (stored.version() > 0))
    return BadInput("USAGE", "give either NAME@VERSION, or NAME and --all");
  absl::StatusOr<v1::Reference> next = LookUp(stored, *server);
  LYCEUM_RETURN_IF_ERROR(next.status());
  if (!next->publisher().empty())
    return BadInput("USAGE",
                    fmt::format("only {} can delete '{}'", next->publisher(), next->name()));
  for (; next.ok() && next->publisher().empty(); next = LookUp(stored, *server)) {
    v1::DeleteReferenceRequest request;
    request.set_name(next->name());
    request.set_version(next->version());
    LYCEUM_RETURN_IF_ERROR(session.Call(request, *next));
    session.PrintLine("deleted " + NameAndVersion(*next));
  }
  if (!next.ok() && !absl::IsNotFound(next.status())) return next.status();
  return ExitStatus::kAnswered;
}

absl::StatusOr<ExitStatus> Publish(const Arguments& arguments, Session& session) {
  LYCEUM_RETURN_IF_ERROR(session.Server().status());
  const v1::StoredName stored = ParseStoredName(arguments.Get("NAME"));
  v1::PublishReferenceRequest request;
  request.set_name(stored.name());
  request.set_version(stored.version());
  request.set_withdraw(arguments.Has("--withdraw"));
  v1::Reference reference;
  LYCEUM_RETURN_IF_ERROR(session.Call(request, reference));
  session.PrintLine(request.withdraw() ? "withdrew " + arguments.Get("NAME")
                                       : WithPublisher(reference));
  return ExitStatus::kAnswered;
}

}  // namespace

std::vector<Command> ModelCommands() {
  const Parameter name{"NAME", "NAME", "NAME for its newest version, or NAME@VERSION", kRequired};
  return {{.name = "model",
           .summary = "Describe a model, or manage those that a server keeps",
           .example = "lyceum model describe examples/learning/tennis.model",
           .needs = Command::Needs::kNothing},
          {.name = "model describe",
           .summary = "Say what a model is and what it takes",
           .example = "lyceum model describe examples/learning/tennis.model --text",
           .parameters = {ModelParameter(),
                          {"--text", "", "Print the whole model, such as a tree's tests"},
                          {"--graphviz", "", "Print a tree for Graphviz to draw"}},
           .run = Describe},
          {.name = "model list",
           .summary = "List your models on a server, and those that staff have published",
           .example = "lyceum model list --server localhost:50051",
           .needs = Command::Needs::kConnection,
           .run = List},
          {.name = "model upload",
           .summary = "Store a model file as the next version of a name",
           .example =
               "lyceum model upload examples/learning/tennis.model tennis --server localhost:50051",
           .needs = Command::Needs::kConnection,
           .parameters = {{"MODEL", "FILE", "A model file", kRequired},
                          {"NAME", "NAME", "Its name on the server", kRequired}},
           .run = Upload},
          {.name = "model download",
           .summary = "Copy a model from a server to a file",
           .example = "lyceum model download tennis@1 --out tennis.model --server localhost:50051",
           .needs = Command::Needs::kConnection,
           .parameters = {name, {"--out", "FILE", "Where to write it", kRequired}},
           .run = Download},
          {.name = "model publish",
           .summary = "As staff, let all users of a server use a version of a model",
           .example = "lyceum model publish tennis --server localhost:50051",
           .needs = Command::Needs::kConnection,
           .parameters = {name, {"--withdraw", "", "Take back that version, or all of NAME"}},
           .run = Publish},
          {.name = "model delete",
           .summary = "Delete a version of a model on a server",
           .example = "lyceum model delete tennis@1 --server localhost:50051",
           .needs = Command::Needs::kConnection,
           .parameters = {{"NAME", "NAME", "NAME@VERSION", kRequired},
                          {"--all", "", "Delete every version of NAME"}},
           .run = Delete}};
}

}  // namespace lyceum::cli
