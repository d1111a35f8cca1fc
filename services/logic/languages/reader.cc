#include "services/logic/languages/reader.h"

#include <fmt/core.h>

#include <array>

#include "services/core/text.h"
#include "services/logic/languages/parsers.h"

namespace lyceum::fol {
namespace {

constexpr const char* kReason = "INVALID_LOGIC";
// Each pair of them takes a clause.
constexpr size_t kMaxDistinctConstants = 500;

Language LanguageOf(const SourceText& source, Context& context) {
  if (source.name.ends_with(".flip")) return Language::kFlip;
  Diagnostics ignored;
  Lexer lexer(source, TptpDialect(), ignored, context);
  const std::string_view first = lexer.Take().text;
  const auto opens_with = [&](std::initializer_list<std::string_view> words) {
    return lexer.At("(") && std::ranges::count(words, first) > 0;
  };
  if (opens_with({"fof", "cnf", "include", "tff", "tcf", "thf", "tpi"})) return Language::kTptp;
  const bool has_list = source.bytes.find("end_of_list") != std::string::npos;
  if (has_list || opens_with({"formulas", "clauses", "assign", "op"})) return Language::kProver9;
  // Only comments: FLIP would take them for constants.
  return first.empty() && source.bytes.find("% ") != std::string::npos ? Language::kTptp
                                                                       : Language::kFlip;
}

bool IsSurelyFlip(const SourceText& source) {
  return source.name.ends_with(".flip") || source.bytes.find_first_of("@?") != std::string::npos;
}

bool HasEquation(const Formula& formula) {
  if (formula->atom != nullptr) return formula->atom->head == kEquality;
  return std::ranges::any_of(formula->parts, HasEquation);
}

// Without equations, nothing can tell whether two strings or numbers are the same.
absl::Status StateDistinctness(Problem& problem) {
  if (std::ranges::none_of(problem.statements, HasEquation, &Statement::formula))
    return absl::OkStatus();
  Vocabulary& vocabulary = problem.vocabulary;
  TermList constants;
  for (size_t symbol = 0; symbol < vocabulary.symbols.size(); ++symbol) {
    const SymbolKind kind = vocabulary.symbols[symbol].kind;
    if (kind == SymbolKind::kString || kind == SymbolKind::kNumber)
      constants.push_back(vocabulary.terms.Make(symbol));
  }
  if (constants.size() > kMaxDistinctConstants) {
    return BadInput("TOO_LARGE",
                    fmt::format("a problem with equality has at most {} strings and numbers",
                                kMaxDistinctConstants));
  }
  std::vector<Formula> differences;
  for (size_t i = 0; i < constants.size(); ++i) {
    for (size_t j = 0; j < i; ++j)
      differences.push_back(Not(Atom(vocabulary.Equation(constants[j], constants[i]))));
  }
  if (!differences.empty())
    problem.statements.push_back({.name = "distinct values", .formula = And(differences)});
  return absl::OkStatus();
}

// It is legal, but more often a slip.
void NoteOverloading(Problem& problem) {
  constexpr size_t kMaxNotes = 10;
  const Signature& symbols = problem.vocabulary.symbols;
  absl::flat_hash_map<std::pair<std::string, SymbolKind>, uint32_t> arities;
  for (size_t i = 0; i < symbols.size() && problem.notes.size() < kMaxNotes; ++i) {
    const Symbol& symbol = symbols[i];
    if (symbol.kind != SymbolKind::kFunction && !symbol.is_predicate()) continue;
    const auto [first, is_new] = arities.try_emplace({symbol.name, symbol.kind}, symbol.arity);
    if (is_new) continue;
    problem.notes.push_back(fmt::format("'{}' with {} and with {} counts as two symbols",
                                        Printable(symbol.name), Counted(first->second, "argument"),
                                        symbol.arity));
  }
}

absl::StatusOr<Problem> Parse(const ProblemText& text, Context& context) {
  constexpr auto kParsers = std::to_array({ParseTptp, ParseProver9, ParseFlip});
  Problem problem;
  problem.language = text.language ? *text.language : LanguageOf(text.main, context);
  Builder builder(problem, context);
  kParsers[static_cast<size_t>(problem.language)](text, builder);
  absl::Status status = builder.diagnostics.ToStatus(kReason);
  if (status.ok()) return problem;
  if (text.language || problem.language != Language::kFlip || IsSurelyFlip(text.main))
    return status;
  return BadInput(kReason, MessageOf(status) +
                               "\nThis was read as FLIP. Prover9's formulas go between "
                               "'formulas(assumptions).' and 'end_of_list.'");
}

}  // namespace

absl::StatusOr<Problem> ReadProblem(const ProblemText& text, Context& context) {
  LYCEUM_ASSIGN_OR_RETURN(Problem problem, Parse(text, context));
  if (context.stopped()) return problem;
  if (problem.statements.empty())
    return BadInput(kReason, fmt::format("{} has no formulas", Printable(text.main.name)));
  for (Statement& statement : problem.statements) {
    if (text.wants_witnesses && statement.role == Statement::Role::kGoal)
      AskForWitnesses(statement, problem.vocabulary);
  }
  NoteOverloading(problem);
  LYCEUM_RETURN_IF_ERROR(StateDistinctness(problem));
  return problem;
}

absl::StatusOr<TermPair> ReadTerms(const std::string& left, const std::string& right,
                                   std::optional<Language> language, Context& context) {
  const SourceText equation = {"terms", fmt::format("{} = {}", left, right)};
  const bool looks_like_flip = equation.bytes.find_first_of("%\"") != std::string::npos;
  const ProblemText text = {
      .goal = equation,
      .language = language.value_or(looks_like_flip ? Language::kFlip : Language::kProver9)};
  LYCEUM_ASSIGN_OR_RETURN(Problem problem, Parse(text, context));
  if (context.stopped()) return TermPair();
  Formula formula = problem.statements[0].formula;
  if (formula->is_quantifier()) formula = formula->parts[0];
  if (formula->atom == nullptr || formula->atom->head != kEquality)
    return BadInput(kReason, "only terms and atoms can be unified, not formulas");
  return TermPair{std::move(problem), formula->atom->argument(0), formula->atom->argument(1)};
}

}  // namespace lyceum::fol
