#include "services/inference/queries/named_network.h"

#include <fmt/core.h>

#include <cmath>

#include "services/core/input_limits.h"
#include "services/core/text.h"
#include "services/inference/formats/tokens.h"
#include "services/learning/input/cells.h"
#include "services/learning/input/records.h"

namespace lyceum::inference {
namespace {

constexpr size_t kShownBytes = 80;

absl::Status BadEvidence(const SourceText& file, const std::string& message) {
  return BadInput("INVALID_EVIDENCE", fmt::format("{}: {}", file.name, message));
}

bool IsBelow(double number, size_t end) {
  return number >= 0 && number < static_cast<double>(end) && number == std::floor(number);
}

}  // namespace

NamedNetwork::NamedNetwork(Network network) : compiled_(std::move(network)) {
  for (const Variable& variable : compiled_.network().variables) {
    names_.Add(variable.name);
    name_bytes_ += 3 * (2 * sizeof(std::string) + variable.name.size());
  }
}

absl::StatusOr<VariableId> NamedNetwork::Find(std::string_view name) const {
  if (const std::optional<uint32_t> found = names_.Find(Trimmed(name))) return VariableId(*found);
  return BadInput(
      "UNKNOWN_VARIABLE",
      fmt::format("unknown variable '{}'; {}", Abbreviate(name, kShownBytes), names_.Hint(name)));
}

absl::Status NamedNetwork::Set(VariableId variable, uint32_t state, Evidence& evidence) const {
  const uint32_t before = std::exchange(evidence[variable], state);
  if (before == kUnobserved || before == state) return absl::OkStatus();
  const auto& [name, states] = network().variables[variable];
  return BadInput("INVALID_EVIDENCE", fmt::format("'{}' is given as both '{}' and '{}'", name,
                                                  states[before], states[state]));
}

absl::Status NamedNetwork::Observe(std::string_view variable, std::string_view state,
                                   Evidence& evidence) const {
  const std::string both = fmt::format("{}={}", variable, state);
  absl::Status failure = Find(variable).status();
  for (size_t equals = variable.size(); equals <= 2 * kMaxTokenBytes;
       equals = both.find('=', equals + 1)) {
    const std::optional<uint32_t> found = names_.Find(Trimmed({both.data(), equals}));
    if (!found) continue;
    const std::string_view label = Trimmed(std::string_view(both).substr(equals + 1));
    const NameIndex states(network().variables[*found].states);
    if (const auto index = states.Find(label)) return Set(VariableId(*found), *index, evidence);
    failure = BadInput("UNKNOWN_STATE",
                       fmt::format("'{}' has no state '{}'; {}", network().variables[*found].name,
                                   Abbreviate(label, kShownBytes), states.Hint(label)));
  }
  return failure.ok() ? Find(both).status() : failure;
}

absl::Status NamedNetwork::ObserveNumbers(const SourceText& file, Evidence& evidence) const {
  Tokens tokens(file, {.comment_marker = '#'});
  std::vector<double> all;
  for (double number = 0; all.size() <= 2 * network().size() + 2 && tokens.TakeNumber(number);) {
    all.push_back(number);
  }
  if (all.empty() && tokens.AtEnd()) return absl::OkStatus();
  std::span<const double> numbers = all;
  // Older files start with the number of cases.
  if (!all.empty() && all.size() % 2 == 0 && all[0] == 1) numbers = numbers.subspan(1);
  if (!tokens.AtEnd() || 2 * numbers[0] + 1 != static_cast<double>(numbers.size()) ||
      numbers.size() % 2 == 0) {
    return BadEvidence(file,
                       "expected lines of VARIABLE=STATE, or a count and so many pairs of "
                       "numbers for a variable and its state");
  }
  for (size_t i = 1; i < numbers.size(); i += 2) {
    const bool is_known = IsBelow(numbers[i], network().size());
    const VariableId variable(is_known ? static_cast<size_t>(numbers[i]) : 0);
    if (!is_known || !IsBelow(numbers[i + 1], network().StateCount(variable))) {
      return BadEvidence(file, fmt::format("there is no variable {} with a state {}; both count "
                                           "from 0",
                                           numbers[i], numbers[i + 1]));
    }
    LYCEUM_RETURN_IF_ERROR(Set(variable, static_cast<uint32_t>(numbers[i + 1]), evidence));
  }
  return absl::OkStatus();
}

absl::Status NamedNetwork::ObserveFile(const SourceText& file, Evidence& evidence,
                                       Context& context) const {
  std::string_view text = file.bytes;
  if (text.find('=') == std::string_view::npos) return ObserveNumbers(file, evidence);
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  absl::Status status;
  learning::ForEachLine(text, [&](std::string_view line, uint32_t number) {
    if (Trimmed(line).empty() || Trimmed(line).starts_with('#')) return true;
    const size_t equals = line.find('=');
    status = equals == std::string_view::npos
                 ? BadInput("INVALID_EVIDENCE", "expected VARIABLE=STATE")
                 : Observe(line.substr(0, equals), line.substr(equals + 1), evidence);
    if (!status.ok()) status = Within(fmt::format("{}:{}", file.name, number), status);
    return status.ok() && !context.ShouldStop(100);
  });
  return status;
}

}  // namespace lyceum::inference
