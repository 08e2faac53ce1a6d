#include "gpu/library/shader_library.h"

namespace farfield::gpu {
namespace {

struct ShaderFile {
  std::string_view name, source;
};

constexpr ShaderFile kShaderFiles[] = {
#include "shaders.inc"
};

}  // namespace

std::optional<std::string_view> builtInShader(std::string_view name) {
  for (const ShaderFile& file : kShaderFiles) {
    if (file.name == name) return file.source;
  }
  return std::nullopt;
}

}  // namespace farfield::gpu
