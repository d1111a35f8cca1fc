#include "tests/fuzz/readers.h"

#include <fmt/core.h>
#include <google/protobuf/text_format.h>
#include <zlib.h>

#include <iostream>
#include <sstream>

#include "absl/strings/escaping.h"
#include "absl/strings/str_replace.h"
#include "clients/cli/batch/journal.h"
#include "clients/cli/batch/task_list.h"
#include "clients/cli/command.h"
#include "clients/cli/tptp_includes.h"
#include "clients/crawler/address.h"
#include "clients/crawler/robots.h"
#include "lyceum/v1/admin.pb.h"
#include "server/admin/roster.h"
#include "server/gateway/origins.h"
#include "server/gateway/request_body.h"
#include "server/pddl_tools/tool_arguments.h"
#include "server/store/backup.h"
#include "server/store/database.h"
#include "services/games/prediction/throws.h"
#include "services/runtime/sha256.h"
#include "services/worlds/tanks/orders_text.h"
#include "tests/fuzz/calls.h"
#include "tests/support/scratch.h"

namespace lyceum::fuzz {
namespace {

template <size_t kCount>
std::array<std::string, kCount> FirstParts(const std::string& input) {
  std::vector<std::string> parts = PartsOf(input);
  parts.resize(kCount);
  std::array<std::string, kCount> first;
  std::ranges::move(parts, first.begin());
  return first;
}

const test::Scratch& Folder() {
  static const test::Scratch folder;
  return folder;
}

// So that an input can name no file in another folder.
std::string WithoutSlashes(const std::string& input) {
  return absl::StrReplaceAll(input, {{"/", "_"}, {"\\", "_"}});
}

// It starts no worker, and every file that it reads is empty.
cli::Session ClosedSession() {
  cli::Session session({});
  session.Divert({.answer = Answer, .reads_files = false});
  return session;
}

absl::Status MustRoundTrip(const std::string& written, const std::string& rewritten) {
  if (written == rewritten) return absl::OkStatus();
  return absl::InternalError(fmt::format("'{}' is read as '{}'", written, rewritten));
}

std::string BackupOfRows(const std::string& input) {
  std::string file = "LYCEUM BACKUP 1\n";
  for (const std::string& text : PartsOf(input)) {
    v1::BackupRow row;
    google::protobuf::TextFormat::ParseFromString(text, &row);
    const std::string bytes = row.SerializeAsString();
    const auto checksum = crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
    const uint64_t frame = checksum << 32 | bytes.size();
    file.append(reinterpret_cast<const char*>(&frame), sizeof frame).append(bytes);
  }
  return file;
}

}  // namespace

absl::Status Request(const std::string& input) {
  const google::protobuf::LogSilencer quiet_about_bad_utf8;
  const auto [name, content_type, body] = FirstParts<3>(input);
  const MethodDescriptor* unary = MethodFor(name);
  if (unary == nullptr) return absl::NotFoundError("no such method");
  for (const MethodDescriptor* method : {unary, StreamingTwin(*unary)}) {
    if (method == nullptr) break;
    const auto codec = server::CodecOf(content_type, method->server_streaming());
    if (!codec) continue;
    LYCEUM_ASSIGN_OR_RETURN(const std::string request, server::DecodeBody(body, *codec, *method));
    return Serve(*unary, request);
  }
  return absl::InvalidArgumentError("no such content type");
}

absl::Status Headers(const std::string& input) {
  const auto [host, origin, content_type] = FirstParts<3>(input);
  const server::HttpHead head{
      .headers = {{"host", host}, {"origin", origin}, {"content-type", content_type}}};
  const server::Config config{.host = "0.0.0.0", .public_url = "https://lyceum.example"};
  const bool is_served = !server::RefuseHost(head, config) &&
                         server::IsAllowedOrigin(head, config) &&
                         server::CodecOf(head.ContentType(), false);
  return is_served ? absl::OkStatus() : absl::InvalidArgumentError("refused");
}

absl::Status ToolArguments(const std::string& input) {
  const auto [content_type, body] = FirstParts<2>(input);
  server::BytesMissingFromJson(body, body.size());
  return server::ReadToolArguments(content_type, body).status();
}

absl::Status Roster(const std::string& input) {
  const auto [file, column] = FirstParts<2>(input);
  return server::ReadRoster({"roster", file}, Printable(column)).status();
}

absl::Status Backup(const std::string& input) {
  static const auto database =
      test::Must(server::Database::Open(server::SqliteBackend(Folder().path() / "lyceum.db")));
  const google::protobuf::LogSilencer quiet_about_bad_rows;
  std::string bytes = input.starts_with("LYCEUM") ? input : BackupOfRows(input);
  std::FILE* file = fmemopen(bytes.data(), bytes.size(), "r");
  absl::Status verdict;
  database
      ->Write([&](server::Transaction& transaction) {
        verdict = server::LoadBackup(transaction, database->backend(), file);
        return absl::InvalidArgumentError("the store must stay empty");
      })
      .IgnoreError();
  std::fclose(file);
  return verdict;
}

absl::Status Gtp(const std::string& input) {
  cli::Arguments arguments;
  arguments.Set("--nodes", {"5"});
  cli::Session session = ClosedSession();
  std::stringbuf commands(input);
  std::streambuf* standard_input = std::cin.rdbuf(&commands);
  absl::Status verdict = cli::GtpCommand().run(arguments, session).status();
  std::cin.rdbuf(standard_input);
  return verdict;
}

absl::Status Journal(const std::string& input) {
  const google::protobuf::LogSilencer quiet_about_bad_utf8;
  const std::string job = absl::Base64Escape(PartsOf(input).back());
  const std::string file = fmt::format("{}\n{:.8} {}\n", input, Sha256(job), job);
  return cli::batch::Journal(Folder().Write("journal", file)).Load();
}

absl::Status TaskList(const std::string& input) {
  const auto [list, problem] = FirstParts<2>(input);
  Folder().Write("domain.pddl", "(define (domain d))");
  Folder().Write("p1.pddl", problem);
  cli::batch::PddlFiles files;
  const auto rows = cli::batch::ParseTaskList(WithoutSlashes(list), Folder().path(), files).rows;
  if (rows.empty()) return absl::InvalidArgumentError("no task");
  return files.DomainFor(Folder().path() / "p1.pddl").status();
}

absl::Status TptpIncludes(const std::string& input) {
  v1::Source problem;
  // The slashes of comments stay.
  problem.set_data(absl::StrReplaceAll(WithoutSlashes(input), {{"_*", "/*"}, {"*_", "*/"}}));
  cli::Session session = ClosedSession();
  return cli::ReadIncludes(problem, Folder().path() / "a/b/problem.p", session).status();
}

absl::Status Throws(const std::string& input) {
  const auto [name, text] = FirstParts<2>(input);
  LYCEUM_ASSIGN_OR_RETURN(const auto game,
                          games::prediction::ThrowGame::Named(name, name == "GRID"));
  LYCEUM_ASSIGN_OR_RETURN(const auto throws, game.Parse(text));
  const auto again = game.Parse(game.Spell(throws));
  return MustRoundTrip(game.Spell(throws), again.ok() ? game.Spell(*again) : "");
}

absl::Status TankOrders(const std::string& input) {
  LYCEUM_ASSIGN_OR_RETURN(const auto orders, tanks::ReadOrders(input));
  const auto again = tanks::ReadOrders(tanks::Spell(orders));
  return MustRoundTrip(tanks::Spell(orders), again.ok() ? tanks::Spell(*again) : "?");
}

absl::Status Robots(const std::string& input) {
  const auto [file, target] = FirstParts<2>(input);
  const crawler::Robots robots(file);
  if (!(robots.delay_seconds() >= 0)) return absl::InternalError("the delay is no time");
  return robots.Allows(target) ? absl::OkStatus() : absl::PermissionDeniedError("disallowed");
}

absl::Status Address(const std::string& input) {
  const auto [link, base] = FirstParts<2>(input);
  const auto address = crawler::Address::Parse(link, base);
  if (!address) return absl::InvalidArgumentError("no address");
  crawler::Unescaped(address->target);
  const auto again = crawler::Address::Parse(address->Text());
  return MustRoundTrip(address->Text(), again ? again->Text() : "");
}

}  // namespace lyceum::fuzz
