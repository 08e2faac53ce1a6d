#include "cli/shell/command.h"

#include <filesystem>
#include <iostream>
#include <stdexcept>

#include <CLI/CLI.hpp>

namespace farfield::cli {
namespace {

/// Splits "-o,--output DIR" into the names and the word for the value.
std::pair<std::string, std::string> splitNames(const std::string& names) {
  const size_t space = names.find(' ');
  return {names.substr(0, space), space == std::string::npos ? "" : names.substr(space + 1)};
}

/// A dash is a value only for "FILE|-", so that it never becomes a file. "FILE.png" takes no other extension.
bool suits(const std::string& text, const std::string& valueName) {
  if (text == "-") return valueName.ends_with("|-");
  if (!valueName.starts_with("FILE.")) return true;
  const std::string extension = CLI::detail::to_lower(std::filesystem::path(text).extension().string());
  return extension.empty() || valueName.ends_with(extension);
}

/// A file that is to be written is checked first, so that no work is done for nothing.
void checkOutput(const std::filesystem::path& file) {
  std::error_code error;
  const std::filesystem::path folder = file.has_parent_path() ? file.parent_path() : ".";
  if (std::filesystem::is_directory(file, error)) {
    throw std::runtime_error(concat("cannot write ", file.string(), ": it is a folder. Name a file."));
  }
  if (std::filesystem::is_directory(folder, error)) return;
  throw std::runtime_error(
      concat("cannot write ", file.string(), ": there is no folder ", folder.string(), ". Create it first."));
}

/// The folder will be created, unless a file is in its way.
void checkOutputFolder(std::filesystem::path folder) {
  std::error_code error;
  while (folder.has_relative_path() && !std::filesystem::exists(folder, error)) folder = folder.parent_path();
  if (std::filesystem::is_regular_file(folder, error)) {
    throw std::runtime_error(concat(folder.string(), " is a file. Name a folder."));
  }
}

bool isWhole(double number) { return std::floor(number) == number && std::abs(number) < 1e9; }

}  // namespace

Command Command::subcommand(const std::string& name, const std::string& summary, const std::string& example) {
  CLI::App* command = app_->add_subcommand(name, summary);
  command->footer("EXAMPLE:\n  " + example);
  return Command(*command);
}

void Command::add(const std::string& names, const std::string& help, Need need, bool repeats,
                  const std::function<bool(const std::string&)>& parse) {
  const auto [spelling, valueName] = splitNames(names);
  const auto parseAll = [parse, spelling, valueName](const CLI::results_t& texts) {
    for (const std::string& text : texts) {
      if (!suits(text, valueName) || !parse(text))
        badUsage(concat(spelling, " takes ", valueName, ", not '", text, "'"));
      if (valueName.starts_with("FILE.") || (valueName == "FILE" && spelling.ends_with("--output"))) checkOutput(text);
      if (valueName == "DIR" && spelling.ends_with("--output")) checkOutputFolder(text);
    }
    return true;
  };
  CLI::Option* option = app_->add_option(spelling, parseAll, help);
  option->type_name(valueName)->required(need == Need::Required);
  if (repeats) option->expected(1, -1)->allow_extra_args(option->get_positional())->take_all();
}

void Command::choice(const std::string& names, std::string& value, const std::vector<std::string>& choices,
                     const std::string& help) {
  app_->add_option(names, value, help)
      ->type_name(CLI::detail::join(choices, "|"))
      ->check(CLI::IsMember(choices).description(""));
}

void Command::flag(const std::string& names, bool& value, const std::string& help) {
  app_->add_flag(names, value, help);
}

void Command::keep(const std::shared_ptr<void>& arguments) {
  app_->preparse_callback([arguments](size_t) {});
}

void Command::run(const std::function<Status()>& action) {
  app_->callback([action] {
    if (const Status status = action(); !status) throw std::runtime_error(status.error().message);
    if (!std::cout.flush()) throw std::runtime_error("cannot write the results to standard output");
  });
}

bool Command::parseInto(const std::string& text, std::string& value) {
  value = text;
  return true;
}

bool Command::parseInto(const std::string& text, std::vector<std::string>& values) {
  values.push_back(text);
  return true;
}

bool Command::parseInto(const std::string& text, int& value) {
  double number = 0;
  if (!parseInto(text, number) || !isWhole(number)) return false;
  value = int(number);
  return true;
}

bool Command::parseInto(const std::string& text, double& value) { return parseNumbers(text, ',', {&value, 1}); }

bool Command::parseInto(const std::string& text, ivec2& size) {
  dvec2 sides{0};
  if (!parseNumbers(CLI::detail::to_lower(text), 'x', {&sides[0], 2}) || !isWhole(sides.x) || !isWhole(sides.y))
    return false;
  size = sides;
  return size.x > 0 && size.y > 0;
}

bool Command::parseNumbers(const std::string& text, char separator, std::span<double> numbers) {
  const std::vector<std::string> parts = CLI::detail::split(text, separator);
  if (parts.size() != numbers.size()) return false;
  for (size_t i = 0; i < parts.size(); ++i) {
    const auto number = parseNumber(parts[i]);
    if (!number) return false;
    numbers[i] = *number;
  }
  return true;
}

void badUsage(const std::string& message) { throw CLI::ValidationError(message); }

int runProgram(int argc, char** argv, const std::function<void(Command)>& declare) {
  try {
    CLI::App app("Turns a height map, tree models and ground textures into a world to walk in a browser.", "farfield");
    app.set_version_flag("--version", FARFIELD_VERSION);
    app.require_subcommand(0, 1);
    app.get_formatter()->enable_footer_formatting(false);
    declare(Command(app));
    try {
      app.parse(argc, app.ensure_utf8(argv));
      if (!app.get_subcommands().empty()) return 0;
      std::cerr << app.help();
    } catch (const CLI::Success& done) {
      return app.exit(done);
    } catch (const CLI::ParseError& error) {
      std::cerr << "error: " << error.what() << "\n       Run with --help to see the usage.\n";
    }
    return 2;
  } catch (const std::bad_alloc&) {
    std::cerr << "error: there is not enough memory for this input.\n";
  } catch (const std::exception& error) {
    std::cerr << "error: " << error.what() << '\n';
  }
  return 1;
}

}  // namespace farfield::cli
