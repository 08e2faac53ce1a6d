#pragma once

#include <memory>
#include <type_traits>

#include "gpu/api.h"

namespace farfield::gpu {

/// Shared ownership of a WebGPU object.
template <class Raw>
using Handle = std::shared_ptr<std::remove_pointer_t<Raw>>;

template <class Raw>
Handle<Raw> own(Raw raw, void (*release)(Raw)) {
  return raw ? Handle<Raw>(raw, release) : nullptr;
}

/// For an object that the host owns and keeps alive.
template <class Raw>
Handle<Raw> borrow(Raw raw) {
  return Handle<Raw>(Handle<Raw>(), raw);
}

}  // namespace farfield::gpu
