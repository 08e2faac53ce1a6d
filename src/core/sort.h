#pragma once

#include <algorithm>
#include <functional>

namespace farfield {

/// As std::ranges::sort, at about half the speed. Each use of that adds a kilobyte or two to a visitor's download.
template <class Range, class Order = std::ranges::less, class Key = std::identity>
void sortCompactly(Range& range, Order order = {}, Key key = {}) {
  std::ranges::make_heap(range, order, key);
  std::ranges::sort_heap(range, order, key);
}

}  // namespace farfield
