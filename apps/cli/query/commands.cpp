#include "cli/commands.h"

namespace farfield::cli {

void addQueryCommands(Command /*program*/) {}

}  // namespace farfield::cli
