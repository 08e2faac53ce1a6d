#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "core/math.h"
#include "core/result.h"

namespace CLI {
class App;
}

namespace farfield::cli {

enum class Need { Optional, Required };

/// Declares a command's arguments. It keeps CLI11, which is slow to compile, out of the commands' files.
class Command {
 public:
  explicit Command(CLI::App& app) : app_(&app) {}

  /// `example` is a whole command line, shown by --help.
  Command subcommand(const std::string& name, const std::string& summary, const std::string& example);

  /// Storage for the arguments, which lives as long as the command.
  template <class Arguments>
  Arguments& arguments() {
    auto arguments = std::make_shared<Arguments>();
    keep(arguments);
    return *arguments;
  }

  /// `names` is "SITE" for a positional argument, "-o,--output DIR" for an option that takes a DIR. T is a
  /// std::string, a std::vector of them (for a repeated option), an int, a double, a dvec2, dvec3 or glm::dvec4
  /// (written with commas), an ivec2 (written WxH), or a std::optional of one of these. A "FILE.png" or an
  /// "--output FILE" will be written, so its folder must exist.
  template <class T>
  void option(const std::string& names, T& value, const std::string& help, Need need = Need::Optional) {
    const auto parse = [&value](const std::string& text) { return parseInto(text, value); };
    add(names, help, need, std::same_as<T, std::vector<std::string>>, parse);
  }
  void choice(const std::string& names, std::string& value, const std::vector<std::string>& choices,
              const std::string& help);
  void flag(const std::string& names, bool& value, const std::string& help);

  /// An error is printed, and gives exit status 1.
  void run(const std::function<Status()>& action);

 private:
  static bool parseInto(const std::string& text, std::string& value);
  static bool parseInto(const std::string& text, std::vector<std::string>& values);
  static bool parseInto(const std::string& text, int& value);
  static bool parseInto(const std::string& text, double& value);
  static bool parseInto(const std::string& text, ivec2& size);
  static bool parseNumbers(const std::string& text, char separator, std::span<double> numbers);
  template <glm::length_t N>
  static bool parseInto(const std::string& text, glm::vec<N, double>& value) {
    return parseNumbers(text, ',', {&value[0], N});
  }
  template <class T>
  static bool parseInto(const std::string& text, std::optional<T>& value) {
    return parseInto(text, value.emplace());
  }

  void add(const std::string& names, const std::string& help, Need need, bool repeats,
           const std::function<bool(const std::string&)>& parse);
  void keep(const std::shared_ptr<void>& arguments);

  CLI::App* app_;
};

/// Ends the command with exit status 2, for arguments that do not fit together.
[[noreturn]] void badUsage(const std::string& message);

/// Parses the command line, runs the chosen command and returns the exit status.
int runProgram(int argc, char** argv, const std::function<void(Command)>& declare);

}  // namespace farfield::cli
