#include "services/search/constraint_models/formats.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <array>
#include <cmath>
#include <functional>

#include "services/core/errors.h"
#include "services/search/constraint_models/checker.h"

namespace lyceum::csp {
namespace {

using testing::HasSubstr;

absl::StatusOr<Model> Read(const std::string& text) {
  Context context;
  return ReadModel({"model", text}, context);
}

std::string Refusal(const std::string& text) { return MessageOf(Read(text).status()); }

using Meaning = std::function<bool(Value, Value, Value)>;

// The first three variables take all their values. Any others must be constants.
void ExpectMeaning(const std::string& text, const Meaning& meaning) {
  const absl::StatusOr<Model> model = Read(text);
  ASSERT_TRUE(model.ok()) << model.status();
  std::vector<Value> values;
  for (const Variable& variable : model->variables) values.push_back(variable.domain.min());
  for (const Value a : model->variables[0].domain.Listed()) {
    for (const Value b : model->variables[1].domain.Listed()) {
      for (const Value c : model->variables[2].domain.Listed()) {
        std::ranges::copy(std::array{a, b, c}, values.begin());
        ASSERT_EQ(CheckSolution(*model, values).ok(), meaning(a, b, c)) << text << a << b << c;
      }
    }
  }
}

// A letter for each of a, b and c: integer or Boolean.
void ExpectBuiltin(std::string_view types, std::string_view call, const Meaning& meaning) {
  std::string text;
  for (int i = 0; i < 3; ++i)
    text += fmt::format("var {}: {};\n", types[i] == 'i' ? "-4..4" : "bool", "abc"[i]);
  ExpectMeaning(fmt::format("{}constraint {};\nsolve satisfy;", text, call), meaning);
}

#define MEANS(condition)                                                                     \
  []([[maybe_unused]] Value a, [[maybe_unused]] Value b, [[maybe_unused]] Value c) -> bool { \
    return (condition);                                                                      \
  }

TEST(FlatZinc, IntegerBuiltinsMeanWhatTheReferenceSays) {
  ExpectBuiltin("iii", "int_abs(a, b)", MEANS(b == std::abs(a)));
  ExpectBuiltin("iii", "int_plus(a, b, c)", MEANS(a + b == c));
  ExpectBuiltin("iii", "int_times(a, b, c)", MEANS(a * b == c));
  ExpectBuiltin("iii", "int_div(a, b, c)", MEANS(b != 0 && a / b == c));
  ExpectBuiltin("iii", "int_mod(a, b, c)", MEANS(b != 0 && a % b == c));
  ExpectBuiltin("iii", "int_pow(a, b, c)",
                MEANS((a != 0 || b >= 0) && std::trunc(std::pow(a, b)) == c));
  ExpectBuiltin("iii", "int_max(a, b, c)", MEANS(std::max(a, b) == c));
  ExpectBuiltin("iii", "int_min(a, b, c)", MEANS(std::min(a, b) == c));
  ExpectBuiltin("iii", "array_int_maximum(a, [b, c, 1])", MEANS(a == std::max({b, c, Value{1}})));
  ExpectBuiltin("iii", "array_int_minimum(a, [b, c])", MEANS(a == std::min(b, c)));
  ExpectBuiltin("iii", "array_int_element(a, [3, -1], b)",
                MEANS((a == 1 && b == 3) || (a == 2 && b == -1)));
  ExpectBuiltin("iii", "array_var_int_element(a, [b, 2], c)",
                MEANS((a == 1 && c == b) || (a == 2 && c == 2)));
  ExpectBuiltin("iii", "int_lin_ne([2, -1], [a, b], 1)", MEANS(2 * a - b != 1));
  ExpectBuiltin("iib", "int_lin_le_reif([2, 3], [a, b], 0x2, c)", MEANS((2 * a + 3 * b <= 2) == c));
  ExpectBuiltin("iib", "int_lin_eq_imp([1, 1], [a, b], 0o10, c)", MEANS(!c || a + b == 8));
  ExpectBuiltin("iib", "int_eq_reif(a, b, c)", MEANS((a == b) == c));
  ExpectBuiltin("iib", "int_ne_reif(a, b, c)", MEANS((a != b) == c));
  ExpectBuiltin("iib", "int_le_reif(a, b, c)", MEANS((a <= b) == c));
  ExpectBuiltin("iib", "int_lt_reif(a, b, c)", MEANS((a < b) == c));
  ExpectBuiltin("iib", "set_in_reif(a, {-2, 3}, c)", MEANS((a == -2 || a == 3) == c));
  ExpectBuiltin("iii", "set_in(a, 1..2)", MEANS(a == 1 || a == 2));
}

TEST(FlatZinc, BooleanBuiltinsMeanWhatTheReferenceSays) {
  ExpectBuiltin("bii", "bool2int(a, b)", MEANS(a == b));
  ExpectBuiltin("bbb", "bool_and(a, b, c)", MEANS((a && b) == c));
  ExpectBuiltin("bbb", "bool_or(a, b, c)", MEANS((a || b) == c));
  ExpectBuiltin("bbb", "bool_xor(a, b, c)", MEANS((a != b) == c));
  ExpectBuiltin("bbb", "bool_xor(a, b)", MEANS(a != b));
  ExpectBuiltin("bbb", "bool_not(a, b)", MEANS(a != b));
  ExpectBuiltin("bbb", "bool_eq_reif(a, b, c)", MEANS((a == b) == c));
  ExpectBuiltin("bbb", "bool_le_reif(a, b, c)", MEANS((!a || b) == c));
  ExpectBuiltin("bbb", "bool_lt(a, b)", MEANS(!a && b));
  ExpectBuiltin("bbb", "bool_clause([a], [b, c])", MEANS(a || !b || !c));
  ExpectBuiltin("bbb", "bool_clause_reif([a], [b], c)", MEANS((a || !b) == c));
  ExpectBuiltin("bbi", "bool_lin_eq([2, -3], [a, b], c)", MEANS(2 * a - 3 * b == c));
  ExpectBuiltin("bbb", "bool_lin_le([2, 1, 1], [a, b, c], 2)", MEANS(2 * a + b + c <= 2));
  ExpectBuiltin("bbb", "array_bool_and([a, b, true], c)", MEANS((a && b) == c));
  ExpectBuiltin("bbb", "array_bool_or([], c)", MEANS(!c));
  ExpectBuiltin("bbb", "array_bool_xor([a, b, c])", MEANS(a ^ b ^ c));
  ExpectBuiltin("ibb", "array_bool_element(a, [true, false], b)", MEANS(a == 2 - b));
  ExpectBuiltin("ibb", "array_var_bool_element(a, [b], c)", MEANS(a == 1 && b == c));
}

TEST(FlatZinc, UnknownAnnotationsArePassedOver) {
  const Model model = Read(R"(predicate own(array [int] of var int: x); % A comment.
      var 1..3: x :: mzn_path("a ) % \" ;") :: output_var;
      solve :: restart_geometric(1.5e0, 10) :: seq_search([int_search([x], impact, indomain_max, complete)]) satisfy;)")
                          .value();
  ASSERT_EQ(model.phases.size(), 1);
  EXPECT_EQ(model.phases[0].split, Phase::Split::kMax);
  EXPECT_THAT(model.notes,
              testing::ElementsAre(HasSubstr("restart_geometric"), HasSubstr("impact")));
}

TEST(FlatZinc, WhatItCannotTakeIsNamed) {
  EXPECT_THAT(Refusal("var float: x; solve satisfy;"), HasSubstr("unsupported: floats"));
  EXPECT_THAT(Refusal("var set of 1..3: s; solve satisfy;"),
              HasSubstr("unsupported: set variables"));
  EXPECT_THAT(Refusal("constraint gecode_nooverlap([]); solve satisfy;"),
              HasSubstr("'gecode_nooverlap'"));
  EXPECT_THAT(Refusal("var 0..9999999999999999999: x; solve satisfy;"), HasSubstr("10^18"));
  EXPECT_THAT(Refusal("var 1..3: x;\nconstraint int_le(x, y);"),
              HasSubstr("model:2:22: error: 'y' is not declared"));
  EXPECT_THAT(Refusal("var 1..3: x; constraint bool_not(x, x);"),
              HasSubstr("takes a Boolean as argument 1"));
  EXPECT_THAT(Refusal("var 1..3: x; constraint int_lin_eq([1, 2], [x], 0);"),
              HasSubstr("one coefficient for each"));
  EXPECT_THAT(Refusal("include \"globals.mzn\";"), HasSubstr("minizinc --solver lyceum"));
  EXPECT_THAT(Refusal("var int: x; int: n = 1000000000000000000;"
                      "constraint int_lin_le([n, n, n, n, n], [x, x, x, x, x], 0);"),
              HasSubstr("could overflow"));
}

TEST(ShortForm, FormulasMeanWhatTheySay) {
  const auto expect = [](const std::string& line, const Meaning& meaning) {
    ExpectMeaning("a, b, c in -4..4\n" + line, meaning);
  };
  expect("2 * (a - 1) > b * 3 - -c", MEANS(2 * (a - 1) > b * 3 + c));
  expect("a >= b; -c < 2", MEANS(a >= b && -c < 2));
  expect("|a - b| ≠ abs(c)", MEANS(std::abs(a - b) != std::abs(c)));
  expect("-a ^ 2 = min(b, c, 0) - max(b, 1)",
         MEANS(-a * a == std::min({b, c, Value{0}}) - std::max<Value>(b, 1)));
  expect("a div b = c OR not a < 0 and b mod 2 = 0",
         MEANS((b != 0 && a / b == c) || (a >= 0 && b % 2 == 0)));
  expect("a > 0 -> b > 0 -> c > 0", MEANS(a <= 0 || b <= 0 || c > 0));
  expect("(a = 1) + (b = 1) = 1 <-> c = 0", MEANS(((a == 1) != (b == 1)) == (c == 0)));
  expect("(a, c) in {(1, 2), (-3, 0)}\r\nb in {1, 2}",
         MEANS(((a == 1 && c == 2) || (a == -3 && c == 0)) && (b == 1 || b == 2)));
  expect("AllDiff(a, b + 1,\n c - 1) # A comment.",
         MEANS(a != b + 1 && a != c - 1 && b + 1 != c - 1));
  expect("a = 1\n-b = 2", MEANS(a == 1 && b == -2));
}

TEST(ShortForm, MistakesAreNamed) {
  EXPECT_THAT(Refusal("Left in {red, green}\nLeft != gren"), HasSubstr("did you mean 'green'?"));
  EXPECT_THAT(Refusal("A in {red}\nA = 0"), HasSubstr("a named value is no number"));
  EXPECT_THAT(Refusal("A, B in 1..3\n1 < A < B"), HasSubstr("do not chain"));
  EXPECT_THAT(Refusal("A in 1..3\n2A = 2"), HasSubstr("needs its '*'"));
  EXPECT_THAT(Refusal("A in 1..3\nA + 1"), HasSubstr("expected a comparison"));
  EXPECT_THAT(Refusal("A, B in 1..9999\nA * B = 12"), HasSubstr("combinations"));
  EXPECT_THAT(Refusal("A in 1..99\nA ^ A > 0"), HasSubstr("10^18"));
  EXPECT_THAT(Refusal("A in 1..3\nA = " + std::string(5000, '(')), HasSubstr("more than 500 deep"));
  EXPECT_THAT(Refusal(""), HasSubstr("a declaration"));
}

}  // namespace
}  // namespace lyceum::csp
