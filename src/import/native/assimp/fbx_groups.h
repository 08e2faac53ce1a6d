#pragma once

#include <set>
#include <string>

namespace farfield::import {

/// The names of an FBX file's LodGroup nodes, whose children are levels of detail in order. assimp drops the class.
std::set<std::string> lodGroupsOfFbx(std::string_view file);

}  // namespace farfield::import
