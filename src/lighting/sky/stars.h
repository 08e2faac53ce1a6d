#pragma once

#include <cstdint>
#include <span>

namespace farfield::lighting {

/// The stars down to magnitude 3.55, brightest first. From its lowest bit up, each has 12 bits of ecliptic longitude
/// and 12 of latitude plus a quarter turn, both in 4096ths of a turn and for the year 2000; 2 bits of colour, from blue
/// to orange; and then four times its magnitude, plus 6.
std::span<const uint32_t> brightStars();

}  // namespace farfield::lighting
