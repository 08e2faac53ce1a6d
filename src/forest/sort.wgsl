// Chooses each visible tree's form, and sorts the trees by form and distance with a counting sort.
#include "forest/visibility.wgsl"

// The last counter is the total.
var<storage, read_write> binCounters: array<atomic<u32>, kBins + 1u>;
var<storage, read_write> binCounts: array<u32, kBins + 1u>;
var<storage, read_write> binStartsOut: array<u32, kBins + 1u>;
// A tree with its fade, and a bin with its place in it.
var<storage, read_write> unsortedTrees: array<vec2u>;
var<storage, read_write> sortedTreesOut: array<u32>;
var<storage, read_write> scatterDispatch: vec3u;
// Blended cards, small cards, then the meshes.
var<storage, read_write> forestDraws: array<IndexedDraw>;

// A mesh takes over from its card while it grows by this share.
const kMeshFade = 0.15;

fn addToBin(bin: u32, index: u32, fade: f32) {
  let slot = atomicAdd(&binCounters[kBins], 1u);
  if slot >= kMaxDrawnTrees { return; }
  unsortedTrees[slot] = vec2u(index | (u32(fade * 255.0) << 24u), (bin << 20u) | atomicAdd(&binCounters[bin], 1u));
}

fn addMesh(index: u32, tree: Tree, pixels: f32, fade: f32) {
  let species = forest.species[tree.species];
  let lod = u32(dot(step(vec3f(pixels), species.lodPixels.yzw), vec3f(1.0)));
  let within = u32(saturate(species.meshPixels / pixels) * (f32(kBinsPerMesh) - 0.01));
  addToBin(kFirstMeshBin + (tree.species * kMeshLods + lod) * kBinsPerMesh + within, index, fade);
}

@compute @workgroup_size(64)
fn binTrees(@builtin(global_invocation_id) id: vec3u) {
  let index = treeOfInvocation(id);
  if index == kNoTree { return; }
  let tree = treeAt(index);
  let species = forest.species[tree.species];
#if SHADOW_ROUND
  if species.size * tree.scale > 1.5 * cullRound.metresPerTexel && treeShows(tree) { addToBin(kCardBins + id.x % kCardBins, index, 0.0); }
#else
  let distance = length(treeCentre(tree));
  let pixels = treePixels(tree, distance);
  if pixels < cullRound.pixels.x || pixels >= cullRound.pixels.y || distance > species.reach || !treeShows(tree) { return; }

  let fade = saturate((pixels / species.meshPixels - 1.0) / kMeshFade);
  if fade > 0.0 { addMesh(index, tree, pixels, fade); }
  if fade < 1.0 {
    let bin = u32(clamp(12.0 * log2(distance / 4.0), 0.0, f32(kCardBins - 1u)));
    addToBin(bin + select(kCardBins, 0u, pixels >= forest.blendPixels || fade > 0.0), index, fade);
  }
#endif
}

const kScanners = 64u;
const kBinsEach = kBins / kScanners;
var<workgroup> scannerTotals: array<u32, kScanners>;
var<workgroup> scannedStarts: array<u32, kBins + 1u>;

fn writeDraw(index: u32) {
  let first = forestDraws[index].firstBin;
  let isMesh = first >= kFirstMeshBin;
  let trees = scannedStarts[first + select(kCardBins, kBinsPerMesh, isMesh)] - scannedStarts[first];
  forestDraws[index].instances = select((trees + kCardBatch - 1u) / kCardBatch, trees, isMesh);
#if COUNTING
  if isMesh { atomicAdd(&forestTally.meshTriangles, trees * forestDraws[index].indices / 3u); }
#endif
}

// Turns the counts into starts and draws, and leaves the counters ready for the next round.
@compute @workgroup_size(kScanners)
fn scanBins(@builtin(local_invocation_index) scanner: u32) {
  let first = scanner * kBinsEach;
  var total = 0u;
  for (var bin = first; bin < first + kBinsEach; bin++) { total += binCounts[bin]; }
  scannerTotals[scanner] = total;
  workgroupBarrier();

  var start = 0u;
  for (var i = 0u; i < scanner; i++) { start += scannerTotals[i]; }
  for (var bin = first; bin < first + kBinsEach; bin++) {
    scannedStarts[bin] = start;
    binStartsOut[bin] = start;
    start += binCounts[bin];
    binCounts[bin] = 0u;
  }
  if scanner == kScanners - 1u {
    scannedStarts[kBins] = start;
    binStartsOut[kBins] = start;
    binCounts[kBins] = 0u;
    scatterDispatch = vec3u((start + 63u) / 64u, 1u, 1u);
    atomicStore(&pageDispatch[1], 0u);
  }
  workgroupBarrier();

  for (var index = scanner; index < 2u + cullRound.meshDraws; index += kScanners) { writeDraw(index); }
#if COUNTING
  if scanner == 0u {
    atomicAdd(&forestTally.cards, scannedStarts[kFirstMeshBin]);
    atomicAdd(&forestTally.meshes, scannedStarts[kBins] - scannedStarts[kFirstMeshBin]);
  }
#endif
}

@compute @workgroup_size(64)
fn scatterTrees(@builtin(global_invocation_id) id: vec3u) {
  if id.x >= binStartsOut[kBins] { return; }
  let entry = unsortedTrees[id.x];
  sortedTreesOut[binStartsOut[entry.y >> 20u] + (entry.y & 0xfffffu)] = entry.x;
}
