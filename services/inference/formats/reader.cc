#include "services/inference/formats/reader.h"

#include <fmt/core.h>

#include <algorithm>

#include "services/inference/formats/formats.h"
#include "services/inference/formats/tokens.h"

namespace lyceum::inference {
namespace {

bool TakeAnyKeyword(Tokens& tokens, std::initializer_list<std::string_view> keywords) {
  return std::ranges::any_of(keywords, [&](auto keyword) { return tokens.TakeKeyword(keyword); });
}

// A table's header may start with a keyword too, so a block must follow it.
bool StartsBlock(Tokens& tokens) {
  while (tokens.TakeWord()) {
  }
  return tokens.Take('{') || tokens.Take('(');
}

}  // namespace

absl::StatusOr<Diagram> ReadDiagram(const SourceText& source, Context& context) {
  if (source.bytes.find('\0') != std::string::npos) {
    return BadInput("INVALID_NETWORK", source.name + " is not text; save it as UTF-8");
  }
  Tokens tokens(source, {.punctuation = "{(,;", .comment_marker = '%', .has_c_comments = true});
  if (tokens.AtEnd()) return BadInput("INVALID_NETWORK", source.name + " is empty");
  if (tokens.Take('<')) return ReadXml(source, context);
  if (TakeAnyKeyword(tokens, {"network", "variable", "probability"})) {
    if (StartsBlock(tokens)) return ReadBif(source, context);
  } else if (TakeAnyKeyword(tokens, {"net", "class", "node", "discrete", "decision", "utility"})) {
    if (StartsBlock(tokens)) return ReadHugin(source, context);
  }
  Tokens numbers(source, {.punctuation = ",;", .comment_marker = '#'});
  if (double count = 0; TakeAnyKeyword(numbers, {"bayes", "markov"}) && numbers.TakeNumber(count)) {
    return ReadUai(source, context);
  }
  // A file that starts wrongly gets the message of the format that it most likely has.
  const auto has = [&](std::string_view text) {
    return source.bytes.find(text) != std::string::npos;
  };
  if (has("{") && has("potential")) return ReadHugin(source, context);
  if (has("{") && has("discrete")) return ReadBif(source, context);
  return ReadJointTable(source, context);
}

absl::StatusOr<Network> ReadNetwork(const SourceText& source, Context& context) {
  LYCEUM_ASSIGN_OR_RETURN(Diagram diagram, ReadDiagram(source, context));
  for (const VariableId variable : diagram.network.ids()) {
    if (diagram.kinds[variable] == NodeKind::kChance) continue;
    return BadInput("INVALID_NETWORK",
                    fmt::format("{} is a decision network: '{}' is not a chance node", source.name,
                                diagram.network.variables[variable].name));
  }
  return std::move(diagram.network);
}

}  // namespace lyceum::inference
