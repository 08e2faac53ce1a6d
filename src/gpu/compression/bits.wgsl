// The 128 bits of an encoded block, which are written from the lowest up.
#include "gpu/compression/block.wgsl"

var<storage, read_write> encodedBlocks: array<vec4u>;

var<private> written: vec4u;
var<private> writtenBits: u32;

fn put(value: u32, bits: u32) {
  let word = vec4u(writtenBits >> 5u);
  let shift = writtenBits & 31u;
  written |= select(vec4u(), vec4u(value << shift), word == vec4u(0u, 1u, 2u, 3u));
  written |= select(vec4u(), vec4u((value >> 1u) >> (31u - shift)), word + 1u == vec4u(0u, 1u, 2u, 3u));
  writtenBits += bits;
}

fn storeBlock(place: vec2u) {
  encodedBlocks[place.y * encoding.blocksPerRow + place.x] = written;
}
