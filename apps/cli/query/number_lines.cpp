#include "cli/query/number_lines.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <chrono>
#include <cmath>
#include <iostream>
#include <thread>
#include <vector>

namespace farfield::cli {
namespace {

constexpr size_t kBatchNumbers = 4 << 20, kLongestLine = 4096;

/// Numbers are set apart by commas, semicolons or white space. With semicolons, a comma is the decimal mark.
bool appendParsed(std::span<char> line, std::vector<double>& numbers) {
  if (std::ranges::count(line, ';') > 0) std::ranges::replace(line, ',', '.');
  const char* next = line.data();
  const char* const end = next + line.size();
  const auto skip = [&](std::string_view characters) {
    const char* const start = next;
    while (next != end && characters.find(*next) != std::string_view::npos) ++next;
    return next != start;
  };
  for (skip(" \t\r\"+"); next != end;) {
    const auto [stop, error] = std::from_chars(next, end, numbers.emplace_back());
    next = stop;
    if (error != std::errc() || !std::isfinite(numbers.back()) || !(skip(" \t\r\"+,;") || next == end)) return false;
  }
  return true;
}

using Clock = std::chrono::steady_clock;

bool inputArrivesWithin(Clock::duration patience) {
  constexpr std::chrono::milliseconds kStep(1);
  for (; std::cin.rdbuf()->in_avail() <= 0; patience -= kStep) {
    if (patience < kStep) return false;
    std::this_thread::sleep_for(kStep);
  }
  return true;
}

}  // namespace

Status answerNumberLines(std::string_view form,
                         const std::function<Result<std::string>(std::span<const double>)>& answer) {
  std::ios::sync_with_stdio(false);
  const size_t columns = size_t(std::ranges::count(form, ',')) + 1;
  std::vector<double> numbers;
  // Each batch may decode the same tiles again, so a slow one makes it worth waiting a little for a larger one.
  Clock::duration patience{0};
  const auto flush = [&]() -> Status {
    const auto start = Clock::now();
    FF_TRY(const std::string text, answer(numbers));
    patience = std::min<Clock::duration>((Clock::now() - start) / 8, std::chrono::milliseconds(100));
    numbers.clear();
    std::cout << text << std::flush;
    return {};
  };
  std::array<char, kLongestLine> buffer{};
  for (size_t number = 1; std::cin.getline(buffer.data(), buffer.size()); ++number) {
    std::span<char> line(buffer.data(), size_t(std::cin.gcount()) - (std::cin.eof() ? 0 : 1));
    if (number == 1 && std::string_view(buffer.data()).starts_with("\xEF\xBB\xBF")) line = line.subspan(3);
    const size_t before = numbers.size();
    if (!appendParsed(line, numbers) || (numbers.size() != before && numbers.size() != before + columns)) {
      numbers.resize(before);
      const bool heading = number == 1 && std::ranges::equal(line.first(std::min(line.size(), form.find(','))),
                                                             form.substr(0, form.find(',')),
                                                             [](char a, char b) { return (a | 0x20) == b; });
      if (!heading) {
        FF_CHECK(flush());
        return fail("line ", number, " of the input is not \"", form, "\": give ", columns,
                    " numbers, with commas between them.");
      }
    }
    if (numbers.size() >= kBatchNumbers || !inputArrivesWithin(patience)) FF_CHECK(flush());
  }
  FF_CHECK(flush());
  if (!std::cin.eof())
    return fail("a line of the input is over ", kLongestLine, " characters long. Give one \"", form, "\" a line.");
  return {};
}

void appendNumbers(std::string& text, std::initializer_list<double> numbers, int decimals) {
  std::array<char, 400> digits{};
  for (const double& number : numbers) {
    if (&number != numbers.begin()) text += ',';
    text.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number + 0.0,
                                             std::chars_format::fixed, decimals)
                                   .ptr);
  }
}

}  // namespace farfield::cli
