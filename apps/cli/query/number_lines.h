#pragma once

#include <functional>
#include <span>

#include "core/result.h"

namespace farfield::cli {

/// Reads lines of numbers from standard input and prints the answers. `form` names the columns, as in "x,z". `answer`
/// is given all the lines that have arrived, so a file is quick and a program that asks one at a time is not kept
/// waiting. Blank lines and a heading are skipped.
Status answerNumberLines(std::string_view form,
                         const std::function<Result<std::string>(std::span<const double>)>& answer);

/// Appends the numbers, with commas between them.
void appendNumbers(std::string& text, std::initializer_list<double> numbers, int decimals);

}  // namespace farfield::cli
