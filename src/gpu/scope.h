#pragma once

#include <string_view>
#include <unordered_map>
#include <variant>

#include "gpu/resources.h"

namespace farfield::gpu {

using Resource = std::variant<Buffer, Texture, Sampler>;

/// What shaders get, by name: a resource for each module-scope `var`, and a value for each `#if` flag. A layer
/// publishes its own, so that any shader can include its WGSL. Names must be string literals.
class Scope {
 public:
  /// Names that are not set here are looked up in `parent`, which must outlive this.
  explicit Scope(const Scope* parent = nullptr) : parent_(parent) {}

  Scope& set(std::string_view name, Resource resource) {
    resources_.insert_or_assign(name, std::move(resource));
    return *this;
  }

  Scope& define(std::string_view flag, bool on = true) {
    flags_.insert_or_assign(flag, on);
    return *this;
  }

  [[nodiscard]] const Resource* find(std::string_view name) const {
    const auto found = resources_.find(name);
    if (found != resources_.end()) return &found->second;
    return parent_ ? parent_->find(name) : nullptr;
  }

  [[nodiscard]] bool defined(std::string_view flag) const {
    const auto found = flags_.find(flag);
    if (found != flags_.end()) return found->second;
    return parent_ && parent_->defined(flag);
  }

 private:
  const Scope* parent_;
  std::unordered_map<std::string_view, Resource> resources_;
  std::unordered_map<std::string_view, bool> flags_;
};

}  // namespace farfield::gpu
