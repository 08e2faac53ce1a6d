// See Fidelity in compression.h.
struct BlockEncoding {
  channels: vec4f,
  blocksPerRow: u32,
  weighted: u32,
  alphaIsCoverage: u32,
}
