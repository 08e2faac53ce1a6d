#pragma once

#include <optional>
#include <string_view>

namespace farfield::gpu {

/// The text of a .wgsl file that was built in, by its path below src/.
std::optional<std::string_view> builtInShader(std::string_view name);

}  // namespace farfield::gpu
