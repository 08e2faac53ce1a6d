#include "import/vector/filter.h"

#include <compare>

#include "core/name_words.h"
#include "import/trees/cells.h"

namespace farfield::import {
namespace {

using Test = std::function<bool(const Attributes&)>;
using ValueTest = std::function<bool(std::string_view)>;

struct Token {
  /// ' or " for what stood in those, w for a word or a number, and = for other signs. Zero is the end.
  char kind = 0;
  std::string text;
};

bool isWordLetter(char c) {
  return uint8_t(c) >= 0x80 || std::isalnum(c) != 0 || std::string_view("_:.+-").find(c) != std::string_view::npos;
}

Result<std::vector<Token>> tokensOf(std::string_view text) {
  std::vector<Token> tokens;
  for (size_t at = 0; at < text.size();) {
    const char first = text[at++];
    if (uint8_t(first) <= ' ') continue;
    Token& token = tokens.emplace_back(isWordLetter(first) ? 'w' : '=', std::string(1, first));
    if (first == '\'' || first == '"') {
      token = {first};
      // A quotation mark within is written twice.
      while (at < text.size() && (text[at] != first || (at + 1 < text.size() && text[at + 1] == first))) {
        token.text += text[at];
        at += text[at] == first ? 2 : 1;
      }
      if (at++ >= text.size()) return fail("a quotation mark is never closed.");
    }
    const auto goesOn = [&](char c) {
      return token.kind == 'w' ? isWordLetter(c) : isAmong("<= >= <> != ==", token.text + c) && token.kind == '=';
    };
    while (at < text.size() && goesOn(text[at])) token.text += text[at++];
  }
  tokens.emplace_back();
  return tokens;
}

/// What an attribute is compared with.
struct Constant {
  std::string text;
  std::optional<double> number;

  /// Unordered where the attribute is missing, or is not the number that it should be.
  [[nodiscard]] std::partial_ordering orderOf(std::string_view value) const {
    if (value.empty() && !text.empty()) return std::partial_ordering::unordered;
    if (number) return parseNumber(value).value_or(NAN) <=> *number;
    return lowerCase(std::string(value)) <=> lowerCase(text);
  }
};

/// % stands for any text, and _ for one byte.
bool isLike(std::string_view value, std::string_view pattern) {
  size_t at = 0, afterWildcard = 0, taken = 0;
  for (size_t i = 0; i < value.size();) {
    if (at < pattern.size() && pattern[at] == '%') {
      afterWildcard = ++at;
      taken = i;
    } else if (at < pattern.size() && (pattern[at] == '_' || smallLetter(pattern[at]) == smallLetter(value[i]))) {
      ++at;
      ++i;
    } else if (afterWildcard > 0) {
      at = afterWildcard;
      i = ++taken;
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of('%', at) == std::string_view::npos;
}

class FilterParser {
 public:
  explicit FilterParser(std::vector<Token> tokens) : tokens_(std::move(tokens)) {}

  Result<Filter> whole() {
    FF_TRY(Test test, joined(true));
    if (tokens_[at_].kind != 0) return expected("AND or OR");
    return Filter{std::move(test), names_};
  }

 private:
  bool take(std::string_view word) {
    const Token& next = tokens_[at_];
    const bool fits = (next.kind == 'w' || next.kind == '=') && sameLetters(next.text, word);
    at_ += fits;
    return fits;
  }

  [[nodiscard]] Error expected(std::string_view what) const {
    return fail(what, " must come ",
                tokens_[at_].kind ? concat("where \"", tokens_[at_].text, "\" is.") : "at its end.");
  }

  /// Conditions between ORs, or else between ANDs.
  Result<Test> joined(bool byOr) {
    std::vector<Test> parts;
    do {
      FF_TRY(Test part, byOr ? joined(false) : single());
      parts.push_back(std::move(part));
    } while (take(byOr ? "or" : "and"));
    return Test([byOr, parts = std::move(parts)](const Attributes& attributes) {
      return std::ranges::any_of(parts, [&](const Test& part) { return part(attributes) == byOr; }) == byOr;
    });
  }

  Result<Test> single() {
    constexpr int kMostNesting = 100;
    const bool isNot = take("not");
    if (isNot || take("(")) {
      if (++nesting_ > kMostNesting) return fail("it has too many brackets within each other.");
      FF_TRY(const Test inner, isNot ? single() : joined(true));
      --nesting_;
      if (!isNot && !take(")")) return expected("a closing bracket");
      return isNot ? Test(std::not_fn(inner)) : inner;
    }
    if (tokens_[at_].kind != 'w' && tokens_[at_].kind != '"') return expected("the name of an attribute");
    const std::string name = names_.emplace_back(tokens_[at_++].text);
    const bool asksForNull = take("is");
    const bool negated = take("not") || take("!=") || take("<>");
    if (asksForNull && !take("null")) return expected("NULL");
    const bool isUnequal = negated && tokens_[at_ - 1].kind == '=';
    FF_TRY(const ValueTest test, asksForNull ? ValueTest(&std::string_view::empty)
                                 : isUnequal ? compared(std::is_eq)
                                             : comparison());
    return Test([=](const Attributes& attributes) { return test(attributes[name]) != negated; });
  }

  Result<Constant> constant() {
    const Token& next = tokens_[at_];
    if (take("true")) return Constant{"1"};
    if (take("false")) return Constant{"0"};
    const auto number = next.kind == 'w' ? parseNumber(next.text) : std::nullopt;
    if (!number && next.kind != '\'' && next.kind != '"') return expected("a number, or text in 'quotes',");
    ++at_;
    return Constant{next.text, number};
  }

  Result<ValueTest> compared(const std::function<bool(std::partial_ordering)>& holds) {
    FF_TRY(const Constant other, constant());
    return ValueTest([=](std::string_view value) { return holds(other.orderOf(value)); });
  }

  Result<ValueTest> comparison() {
    if (take("=") || take("==")) return compared(std::is_eq);
    if (take("<")) return compared(std::is_lt);
    if (take("<=")) return compared(std::is_lteq);
    if (take(">")) return compared(std::is_gt);
    if (take(">=")) return compared(std::is_gteq);
    if (take("like") || take("ilike")) {
      FF_TRY(const Constant pattern, constant());
      return ValueTest([=](std::string_view value) { return !value.empty() && isLike(value, pattern.text); });
    }
    if (take("between")) {
      FF_TRY(const ValueTest from, compared(std::is_gteq));
      if (!take("and")) return expected("AND");
      FF_TRY(const ValueTest to, compared(std::is_lteq));
      return ValueTest([=](std::string_view value) { return from(value) && to(value); });
    }
    if (!take("in")) return expected("=, <>, <, >, IN, LIKE, BETWEEN or IS NULL");
    if (!take("(")) return expected("a list in brackets");
    std::vector<Constant> list;
    do {
      FF_TRY(list.emplace_back(), constant());
    } while (take(","));
    if (!take(")")) return expected("a closing bracket");
    return ValueTest([=](std::string_view value) {
      return std::ranges::any_of(list, [&](const Constant& item) { return std::is_eq(item.orderOf(value)); });
    });
  }

  std::vector<Token> tokens_;
  size_t at_ = 0;
  int nesting_ = 0;
  std::vector<std::string> names_;
};

}  // namespace

Result<Filter> parseFilter(std::string_view text) {
  if (trimmed(text).empty()) return Filter{[](const Attributes&) { return true; }};
  auto tokens = tokensOf(text);
  auto filter = tokens ? FilterParser(*std::move(tokens)).whole() : tokens.error();
  if (filter) return filter;
  return fail("`where` cannot be read: ", filter.error().message,
              "\nWrite it as in SQL, such as \"kind IN ('path', 'track') AND width > 2\".");
}

}  // namespace farfield::import
