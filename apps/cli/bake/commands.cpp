#include "cli/commands.h"

namespace farfield::cli {

void addBakeCommands(Command /*program*/) {}

}  // namespace farfield::cli
