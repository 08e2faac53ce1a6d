import type { Viewer } from '../src/index.ts';
import { find } from './dom.ts';

const longSide = 192;
/** From the lowest ground to the highest. */
const ramp = [
  [74, 112, 68],
  [122, 140, 84],
  [164, 150, 116],
  [238, 238, 236],
];
const waterColor = [88, 136, 168];

function rampColor(share: number): number[] {
  const position = Math.min(Math.max(share, 0), 0.999) * (ramp.length - 1);
  const [from = [], to = []] = ramp.slice(Math.floor(position));
  return from.map((value, channel) => value + ((to[channel] ?? value) - value) * (position % 1));
}

/** Tinted by height and lit from the north-west, as maps are. */
function shadedRelief(viewer: Viewer, heights: Float32Array, columns: number, rows: number): ImageData {
  const { low, high } = viewer.world;
  const range = Math.max(high[1] - low[1], 1);
  const water = viewer.get('water') === 'on' ? Number(viewer.get('water.level')) : -Infinity;
  const at = (x: number, y: number) => heights[Math.min(y, rows - 1) * columns + Math.min(x, columns - 1)] ?? 0;
  const image = new ImageData(columns, rows);
  heights.forEach((height, index) => {
    const rise = at((index % columns) + 1, Math.floor(index / columns) + 1) - height;
    const light = 0.95 + 0.35 * Math.tanh((14 * rise) / range);
    const color = height <= water ? waterColor : rampColor((height - low[1]) / range).map((value) => value * light);
    image.data.set([...color, 255], 4 * index);
  });
  return image;
}

/** The small map, which shows where the camera is and sends it elsewhere. */
export async function showMap(viewer: Viewer): Promise<void> {
  const canvas = find('#map canvas', HTMLCanvasElement);
  const marker = find('#map i', HTMLElement);
  const { low, high } = viewer.world;
  const [width, depth] = [high[0] - low[0], high[2] - low[2]];
  const pixels = (metres: number) => Math.max(Math.round((longSide * metres) / Math.max(width, depth)), 24);
  canvas.width = pixels(width);
  canvas.height = pixels(depth);
  canvas.addEventListener('click', ({ offsetX, offsetY }) => {
    viewer.jumpTo(low[0] + (width * offsetX) / canvas.clientWidth, low[2] + (depth * offsetY) / canvas.clientHeight);
  });
  const percent = (share: number) => `${100 * Math.min(Math.max(share, 0), 1)}%`;
  const placeMarker = () => {
    const { eye, at } = viewer.camera;
    marker.style.left = percent((eye[0] - low[0]) / width);
    marker.style.top = percent((eye[2] - low[2]) / depth);
    marker.style.rotate = `${Math.atan2(at[0] - eye[0], eye[2] - at[2])}rad`;
  };
  placeMarker();
  viewer.on('frame', placeMarker);
  const heights = await viewer.overview(canvas.width, canvas.height);
  canvas
    .getContext('2d', { willReadFrequently: true })
    ?.putImageData(shadedRelief(viewer, heights, canvas.width, canvas.height), 0, 0);
  find('#map', HTMLElement).hidden = false;
}
