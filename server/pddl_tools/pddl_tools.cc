#include "server/pddl_tools/pddl_tools.h"

#include <fmt/core.h>

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "lyceum/v1/jobs.pb.h"
#include "lyceum/v1/planning.pb.h"
#include "server/gateway/connect.h"
#include "server/pddl_tools/tool_jobs.h"
#include "server/pddl_tools/tool_replies.h"
#include "services/runtime/job_error.h"
#include "services/runtime/new_token.h"
#include "services/runtime/packing.h"
#include "services/runtime/sha256.h"

namespace lyceum::server {
namespace {

using Words = std::vector<std::string>;

// What a tool polls with. It holds the key, since the VS Code extension polls at the server's root.
struct Ticket {
  static Ticket Of(const std::string& text) {
    Words parts = absl::StrSplit(text, '.');
    parts.resize(4);
    Ticket ticket{.key = parts[0], .package = parts[1], .secret = parts[3]};
    if (!absl::SimpleAtoi(parts[2], &ticket.job)) ticket.job = 0;
    return ticket;
  }

  std::string Path() const {
    return fmt::format("/check/{}.{}.{}.{}?external=True", key, package, job, secret);
  }
  std::string RequestId() const { return fmt::format("{}/{}", kToolBatch, Sha256(secret)); }

  std::string key;
  std::string package;
  uint64_t job = 0;
  std::string secret;
};

absl::Status NoSuchJob() {
  return Error(absl::StatusCode::kNotFound, "JOB_NOT_FOUND",
               "there is no such job; results are kept for a day");
}

// `holder` keeps the result.
ToolResult ResultOf(const v1::Job& job, MessagePtr& holder) {
  if (job.has_error()) return FromJobError(job.error());
  holder = Unpack(job.result());
  if (!job.result().Is<v1::SolveResponse>() && !job.result().Is<v1::ValidateResponse>())
    return absl::CancelledError("the job was cancelled");
  return holder.get();
}

const MethodDescriptor& MethodOf(const Package& package) {
  return UnaryMethodTaking(package.validates ? *v1::ValidateRequest::descriptor()
                                             : *v1::SolveRequest::descriptor());
}

}  // namespace

// One request of a tool.
class PddlTools::Visit {
 public:
  Visit(const PddlTools& tools, const HttpHead& head)
      : tools_(tools),
        words_(absl::StrSplit(head.path, '/', absl::SkipEmpty())),
        content_type_(head.ContentType()),
        only_reads_(head.only_reads()),
        reader_(head.Header("origin").empty() ? Reader::kProgram : Reader::kWebPage) {
    if (words_.size() >= 2 && words_[0] == "k") {
      key_ = words_[1];
      words_.erase(words_.begin(), words_.begin() + 2);
    }
    words_.resize(std::max<size_t>(words_.size(), 3));
    if (words_[0] == "check") key_ = Ticket::Of(words_[1]).key;
  }

  // A token that can do more has no place in an address.
  absl::StatusOr<Caller> Authenticate() const {
    absl::StatusOr<Caller> caller = tools_.accounts_.Authenticate("Bearer " + key_);
    if (absl::IsPermissionDenied(caller.status())) return caller;
    if (caller.ok() && caller->key != nullptr && caller->key->service() == "PlanningService")
      return caller;
    return Error(absl::StatusCode::kUnauthenticated, "TOKEN_UNKNOWN",
                 "this address holds no planning key; 'lyceum key address' makes a new one");
  }

  HttpWork Serve(const absl::StatusOr<std::string>& body, std::shared_ptr<HttpReply> reply) {
    reply_ = std::move(reply);
    const absl::StatusOr<ToolArguments> arguments =
        body.ok() ? ReadToolArguments(content_type_, *body) : body.status();
    absl::StatusOr<HttpWork> work = arguments.ok() ? Choose(*arguments) : arguments.status();
    if (work.ok()) return *std::move(work);
    return End(is_old() ? OldAnswer(words_[0], reader_)(work.status())
                        : Refused(work.status(), reader_));
  }

 private:
  using Answer = std::function<HttpResponse(const ToolResult&)>;

  bool is_old() const {
    return words_[0] == "solve" || words_[0] == "validate" || words_[0] == "solve-and-validate";
  }

  static Answer OldAnswer(const std::string& route, Reader reader) {
    return [route, reader](const ToolResult& result) {
      return route == "validate" ? OldValidated(result, reader)
                                 : OldSolved(result, route != "solve", reader);
    };
  }

  absl::StatusOr<HttpWork> Choose(const ToolArguments& arguments) {
    const Packages& packages = tools_.packages_;
    const std::string& route = words_[0];
    if (route == "check") return Check(Ticket::Of(words_[1]), arguments);
    if (route == "solver") return Submit(*packages.Find(Packages::kDefault), arguments);
    if (is_old()) {
      const char* const name = route == "validate" ? Packages::kValidator : Packages::kDefault;
      LYCEUM_ASSIGN_OR_RETURN(const MessagePtr request,
                              packages.Find(name)->RequestFrom(arguments));
      return Call(*request, *packages.Find(name), OldAnswer(route, reader_));
    }
    if (route != "package") {
      return End({route.empty() ? 200U : 404U,
                  "Give PDDL tools this address, with /package at its end for VS Code.\n"});
    }
    if (words_[1].empty()) return End(JsonResponse(packages.Listing()));
    const Package* const package = packages.Find(words_[1]);
    if (package == nullptr) return BadInput("UNKNOWN_NAME", "That package does not exist");
    if (only_reads_) return End(JsonResponse(package->Manifest()));
    if (words_[2] == package->service()) return Submit(*package, arguments);
    return BadInput("UNKNOWN_NAME", "That package does not contain service " + words_[2]);
  }

  absl::StatusOr<HttpWork> Submit(const Package& package, const ToolArguments& arguments) {
    LYCEUM_ASSIGN_OR_RETURN(const MessagePtr request, package.RequestFrom(arguments));
    Ticket ticket{.key = key_, .package = package.name};
    LYCEUM_ASSIGN_OR_RETURN(ticket.secret, NewToken());
    v1::SubmitJobRequest submission;
    submission.mutable_request()->PackFrom(*request);
    submission.set_request_id(ticket.RequestId());
    submission.set_batch(kToolBatch);
    submission.set_title(fmt::format("{} with {}", package.service(), package.name));
    return Call(submission, package, [ticket, reader = reader_](const ToolResult& job) mutable {
      if (!job.ok()) return Refused(job.status(), reader);
      ticket.job = dynamic_cast<const v1::Job&>(**job).id();
      return Submitted(ticket.Path());
    });
  }

  // The answer is held back for a while, so that it comes as soon as the job ends.
  absl::StatusOr<HttpWork> Check(const Ticket& ticket, const ToolArguments& arguments) {
    constexpr auto kHoldTime = std::chrono::seconds(3);
    const bool is_editor = arguments.contains("adaptor");
    if (is_editor && arguments.at("adaptor") != "planning_editor_adaptor")
      return End({400, "Adaptor Not Found"});
    const Package* const package = tools_.packages_.Find(ticket.package);
    if (package == nullptr) return NoSuchJob();
    v1::WaitJobRequest wait;
    wait.set_id(ticket.job);
    HttpWork work = Call(wait, *package, [=, reader = reader_](const ToolResult& answer) {
      // The tool's next poll may find the server back, or less busy.
      if (absl::IsUnavailable(answer.status()) || absl::IsResourceExhausted(answer.status()))
        return Pending();
      const auto* const job = dynamic_cast<const v1::Job*>(answer.value_or(nullptr));
      const bool is_found = job != nullptr && job->request_id() == ticket.RequestId() &&
                            job->method() == MethodOf(*package).full_name();
      MessagePtr holder;
      const ToolResult result = is_found ? ResultOf(*job, holder) : NoSuchJob();
      if (is_editor) return FinishedForEditor(result);
      return is_found ? Finished(result, *package, reader) : Refused(result.status(), reader);
    });
    work.deadline = Clock::now() + kHoldTime;
    work.on_deadline = [reply = reply_] { reply->End(Pending()); };
    return work;
  }

  HttpWork Call(const Message& request, const Package& package, Answer answer) const {
    Dispatcher& dispatcher = tools_.dispatcher_;
    const auto call =
        dispatcher.Start(*dispatcher.RouteTaking(request),
                         {.authorization = "Bearer " + key_,
                          .on_behalf_of = &MethodOf(package),
                          .request = request.SerializeAsString(),
                          .on_done = [reply = reply_, answer = std::move(answer)](
                                         const absl::Status& status, const Message* last) {
                            reply->End(answer(status.ok() ? ToolResult(last) : status));
                          }});
    return {.cancel = [&dispatcher, call] { dispatcher.Cancel(*call); }};
  }

  HttpWork End(HttpResponse response) const {
    reply_->End(std::move(response));
    return {};
  }

  const PddlTools& tools_;
  Words words_;  // Of the path after the key, and at least three.
  std::string key_;
  std::string content_type_;
  bool only_reads_;
  Reader reader_;
  std::shared_ptr<HttpReply> reply_;
};

bool PddlTools::Serves(std::string_view path) {
  return path.starts_with("/k/") || path.starts_with("/check/");
}

HttpPlan PddlTools::Plan(const HttpHead& head) const {
  Visit visit(*this, head);
  const absl::StatusOr<Caller> caller = visit.Authenticate();
  if (!caller.ok()) {
    HttpResponse refusal = Refused(caller.status(), Reader::kProgram);
    refusal.status = 403;
    return HttpPlan::Answer(std::move(refusal));
  }
  HttpPlan plan{.serve = std::bind_front(&Visit::Serve, std::move(visit)),
                .max_body_bytes = kMaxBodyBytes,
                .account = caller->account()};
  // The extension is the one tool that does not name itself.
  if (head.Header("user-agent").empty() && head.ContentType() == "application/json")
    plan.missing_bytes = BytesMissingFromJson;
  return plan;
}

}  // namespace lyceum::server
