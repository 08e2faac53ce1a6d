#include "gpu/scope.h"

#include <algorithm>

namespace farfield::gpu {

Scope::Name::Name(std::string_view spelt) : hash(std::hash<std::string_view>()(spelt)), text(spelt) {}

Scope& Scope::set(std::string_view name, Resource resource) {
  resources_.emplace_back(Name(name), std::move(resource));
  return *this;
}

Scope& Scope::define(std::string_view flag, bool on) {
  flags_.emplace_back(Name(flag), on);
  return *this;
}

Scope& Scope::add(const Scope& other) {
  std::ranges::copy(other.resources_, std::back_inserter(resources_));
  std::ranges::copy(other.flags_, std::back_inserter(flags_));
  return *this;
}

template <class T>
const T* Scope::search(Named<T> Scope::* list, const Name& name) const {
  for (const auto& [own, value] : this->*list) {
    if (own == name) return &value;
  }
  for (const Scope* source : sources_) {
    if (const T* found = source->search(list, name)) return found;
  }
  return nullptr;
}

const Resource* Scope::find(std::string_view name) const { return search(&Scope::resources_, Name(name)); }

std::optional<bool> Scope::flag(std::string_view name) const {
  const bool* found = search(&Scope::flags_, Name(name));
  return found ? std::optional(*found) : std::nullopt;
}

size_t Scope::timesGiven(const Name& name) const {
  const auto named = [&](const auto& entry) { return entry.first == name; };
  auto times = size_t(std::ranges::count_if(resources_, named) + std::ranges::count_if(flags_, named));
  for (const Scope* source : sources_) times += source->timesGiven(name);
  return times;
}

Status Scope::checkOnce(std::string_view name) const {
  if (timesGiven(Name(name)) > 1) return fail(name, " is given more than once");
  return {};
}

}  // namespace farfield::gpu
