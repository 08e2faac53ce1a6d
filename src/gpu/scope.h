#pragma once

#include <optional>
#include <string_view>
#include <variant>
#include <vector>

#include "core/result.h"
#include "gpu/resources.h"

namespace farfield::gpu {

using Resource = std::variant<Buffer, Texture, Sampler>;

/// What shaders get, by name: a resource for each module-scope `var`, and a value for each `#if` flag. A layer hands
/// out a scope with what its WGSL needs, and a pass joins the scopes of the files that it includes. A name that a
/// shader uses must be given exactly once among them. Names must be string literals.
class Scope {
 public:
  Scope() = default;
  /// It also holds all that `sources` do, which must outlive it.
  Scope(std::initializer_list<const Scope*> sources) : sources_(sources) {}

  Scope& set(std::string_view name, Resource resource);
  Scope& define(std::string_view flag, bool on = true);
  /// Takes in the names that another scope has itself.
  Scope& add(const Scope& other);

  /// Null for an unknown name.
  [[nodiscard]] const Resource* find(std::string_view name) const;
  [[nodiscard]] std::optional<bool> flag(std::string_view name) const;
  /// Fails if the name was given twice.
  [[nodiscard]] Status checkOnce(std::string_view name) const;

 private:
  struct Name {
    explicit Name(std::string_view spelt);
    bool operator==(const Name&) const = default;

    /// Compared first, so that a search seldom reads the text.
    size_t hash;
    std::string_view text;
  };
  /// A scope has a few dozen names at most and lives for a frame, so a list is quicker than a table.
  template <class T>
  using Named = std::vector<std::pair<Name, T>>;

  template <class T>
  [[nodiscard]] const T* search(Named<T> Scope::* list, const Name& name) const;
  [[nodiscard]] size_t timesGiven(const Name& name) const;

  std::vector<const Scope*> sources_;
  Named<Resource> resources_;
  Named<bool> flags_;
};

}  // namespace farfield::gpu
