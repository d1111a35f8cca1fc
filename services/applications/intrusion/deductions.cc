#include "services/applications/intrusion/deductions.h"

#include <fmt/format.h>

#include <algorithm>

#include "absl/strings/ascii.h"
#include "services/core/jagged_array.h"
#include "services/logic/checking/checker.h"
#include "services/logic/clauses/clausifier.h"
#include "services/logic/first_order/writer.h"
#include "services/logic/languages/reader.h"
#include "services/logic/textbook/chaining.h"

namespace lyceum::intrusion {
namespace shipped {
std::string_view intrusion_rules();
}  // namespace shipped

namespace {

using fol::SymbolKind;

absl::Status Refusal(const std::string& why) { return BadInput("INVALID_RULES", why); }

int32_t Predicate(const std::string& name, size_t arity, fol::Vocabulary& vocabulary) {
  return vocabulary.symbols.Intern({name, static_cast<uint32_t>(arity), SymbolKind::kPredicate});
}

// Refuses what could not end, and conditions that can never hold, which are surely slips.
absl::Status CheckRules(const fol::ClauseSet& rules, fol::Problem& problem) {
  fol::Vocabulary& vocabulary = problem.vocabulary;
  std::set<int32_t> known = {Predicate("Allows", 3, vocabulary), Predicate("Seen", 3, vocabulary)};
  for (const char* name : {"In", "Runs", "Vulnerable", "Tagged", "Trusts"})
    known.insert(Predicate(name, 2, vocabulary));
  const fol::Writer writer(problem);
  for (const fol::InputClause& rule : rules) {
    if (std::ranges::count(rule.literals, true, &fol::Literal::positive) != 1 ||
        problem.statements[rule.statement].is_about_goal()) {
      return Refusal(
          fmt::format("sentence {} is no Horn rule: write conditions joined by &, then -> and "
                      "what follows, with no ! or ?",
                      rule.statement + 1));
    }
    known.insert(std::ranges::find(rule.literals, true, &fol::Literal::positive)->atom->head);
  }
  for (const fol::InputClause& rule : rules) {
    for (const fol::Literal& literal : rule.literals) {
      const std::string place = fmt::format("sentence {}", rule.statement + 1);
      if (!known.contains(literal.atom->head) || literal.is_equation()) {
        return Refusal(fmt::format("{}: no fact or rule gives {} with {} arguments", place,
                                   writer.SymbolName(literal.atom->head), literal.atom->arity));
      }
      for (const fol::Term* argument : literal.atom->arguments()) {
        if (argument->is_variable() || vocabulary.Is(argument, SymbolKind::kString)) continue;
        return Refusal(fmt::format(R"({}: {} must be a variable, or a string such as "web")", place,
                                   writer.Text(argument)));
      }
    }
  }
  if (known.contains(Predicate("Exposed", 4, vocabulary))) return absl::OkStatus();
  return Refusal("no rule gives Exposed(from, host, service, way)");
}

// A way that no rule names is a misspelling of one whose probability would stay as it was.
absl::Status CheckWaysAreUsed(std::set<std::string> ways, const fol::ClauseSet& rules,
                              const fol::Vocabulary& vocabulary) {
  for (const fol::InputClause& rule : rules) {
    for (const fol::Literal& literal : rule.literals) {
      for (const fol::Term* argument : literal.atom->arguments()) {
        if (!argument->is_variable())
          ways.erase(absl::AsciiStrToLower(vocabulary.symbols[argument->head].name));
      }
    }
  }
  if (ways.empty()) return absl::OkStatus();
  return Refusal(
      fmt::format("the probabilities have a way {}, which no rule names", Quoted(*ways.begin())));
}

void AddFacts(const Site& site, const Alerts& alerts, fol::Vocabulary& vocabulary,
              fol::ClauseSet& clauses) {
  const auto add = [&](const std::string& predicate, std::initializer_list<std::string> names) {
    fol::TermList arguments;
    for (const std::string& name : names) arguments.push_back(vocabulary.String(name));
    const int32_t symbol = Predicate(predicate, names.size(), vocabulary);
    clauses.push_back({{{vocabulary.terms.Make(symbol, arguments), true}}, 0});
  };
  const reading::Names& places = site.places;
  for (Place place = 0; const Host& host : site.hosts) {
    const std::string& name = places[place++];
    add("In", {name, places[host.subnet]});
    for (const std::string& service : host.services) add("Runs", {name, service});
    for (const std::string& service : host.vulnerable) add("Vulnerable", {name, service});
    for (const std::string& tag : host.tags) add("Tagged", {name, tag});
    for (const Place other : host.trusts) add("Trusts", {name, places[other]});
  }
  for (const auto& [from, to, service] : site.permissions)
    add("Allows", {places[from], places[to], service});
  for (const auto& [from, host, service] : alerts.seen)
    add("Seen", {places[from], places[host], service});
}

// Its ends are the exposures, each once.
fol::Proof ProofOfExposures(fol::Proof proof, fol::Vocabulary& vocabulary) {
  const int32_t exposed = Predicate("Exposed", 4, vocabulary);
  absl::flat_hash_set<const fol::Term*> known;
  for (uint32_t step = 0; step < proof.steps.size(); ++step) {
    const fol::Clause& clause = proof.steps[step].clause;
    if (clause.size() == 1 && clause[0].atom->head == exposed &&
        known.insert(clause[0].atom).second)
      proof.ends.push_back(step);
  }
  return fol::Trimmed(std::move(proof));
}

// An intruder on a host is also in its subnet, so the same attack from both is one attack.
void DropNarrower(std::vector<Exposure>& exposures, const Site& site) {
  const auto key = [](const Exposure& it) {
    return std::tie(it.host, it.from, it.service, it.way);
  };
  std::ranges::sort(exposures, {}, key);
  const std::vector<Exposure> all = exposures;
  std::erase_if(exposures, [&](const Exposure& it) {
    if (!site.IsHost(it.from)) return false;
    const Place subnet = site.ZoneOf(it.from);
    return it.from == it.host ||
           std::ranges::binary_search(all, std::tie(it.host, subnet, it.service, it.way), {}, key);
  });
}

}  // namespace

absl::StatusOr<Deductions> Deductions::Make(const std::optional<SourceText>& rules,
                                            const Site& site, const Alerts& alerts,
                                            const Probabilities& probabilities, Context& context) {
  const fol::ProblemText text = {
      .main = rules.value_or(SourceText{"the rules", std::string(shipped::intrusion_rules())}),
      .language = fol::Language::kFlip};
  Deductions deductions;
  fol::Problem& problem = deductions.problem_;
  LYCEUM_ASSIGN_OR_RETURN(problem, fol::ReadProblem(text, context));
  fol::ClauseSet clauses = fol::Clausify(problem, {.definitional = false}, context);
  LYCEUM_RETURN_IF_ERROR(reading::At(text.main.name, CheckRules(clauses, problem)));
  LYCEUM_RETURN_IF_ERROR(CheckWaysAreUsed(probabilities.added_ways, clauses, problem.vocabulary));
  if (!context.FitsInMemory(fol::BytesOf(site.permissions.size(), problem.vocabulary)))
    return absl::CancelledError();
  AddFacts(site, alerts, problem.vocabulary, clauses);
  deductions.proof_ = ProofOfExposures(
      fol::Chain(problem, clauses, fol::Direction::kForward, 1, context).proof, problem.vocabulary);
  LYCEUM_RETURN_IF_ERROR(fol::CheckSteps(deductions.proof_, clauses, problem.vocabulary, context));
  if (context.stopped()) return absl::CancelledError();
  LYCEUM_RETURN_IF_ERROR(reading::At(text.main.name, deductions.Collect(site, probabilities)));
  return deductions;
}

absl::Status Deductions::Collect(const Site& site, const Probabilities& probabilities) {
  for (const uint32_t step : proof_.ends) {
    const fol::Term* const atom = proof_.steps[step].clause[0].atom;
    const auto refusal = [&](std::string_view why) {
      return Refusal(fmt::format("they give {}, but {}", fol::Writer(problem_).Text(atom), why));
    };
    if (!atom->is_ground()) return refusal("each variable must be in a condition too");
    const auto word = [&](size_t i) {
      return problem_.vocabulary.symbols[atom->argument(i)->head].name;
    };
    const std::optional<Place> from = site.places.Find(word(0));
    const std::optional<Place> host = site.places.Find(word(1));
    if (!from || !host || !site.IsHost(*host))
      return refusal("it must lead from a place of the network to a host");
    const auto way = probabilities.ways.find(absl::AsciiStrToLower(word(3)));
    if (way == probabilities.ways.end()) return refusal("the probabilities have no such way");
    const double chance = way->second * (from == site.internet() ? probabilities.outside : 1);
    exposures_.push_back({*from, *host, absl::AsciiStrToLower(word(2)), way->first, chance, step});
  }
  DropNarrower(exposures_, site);
  return absl::OkStatus();
}

std::vector<std::string> Deductions::Explain(const Exposure& exposure) const {
  constexpr size_t kMostLines = 20;
  const fol::Writer writer(problem_);
  std::vector<std::string> lines;
  std::vector<uint32_t> steps = {exposure.step};
  for (size_t i = 0; i < steps.size() && lines.size() < kMostLines; ++i) {
    const fol::ProofStep& step = proof_.steps[steps[i]];
    std::vector<std::string> facts;
    // The first premise is the rule.
    for (size_t k = 1; k < step.premises.size(); ++k) {
      const uint32_t premise = step.premises[k].step;
      facts.push_back(writer.Text(proof_.steps[premise].clause));
      if (!proof_.steps[premise].premises.empty() && !Contains(steps, premise))
        steps.push_back(premise);
    }
    lines.push_back(fmt::format("{} {}{}", writer.Text(step.clause),
                                facts.empty() ? "is given" : "because ", fmt::join(facts, ", ")));
  }
  return lines;
}

}  // namespace lyceum::intrusion
