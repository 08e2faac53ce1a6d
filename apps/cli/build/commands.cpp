#include "cli/commands.h"

namespace farfield::cli {

void addBuildCommands(Command /*program*/) {}

}  // namespace farfield::cli
