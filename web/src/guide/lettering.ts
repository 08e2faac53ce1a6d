import type { Name } from '../guide_types.ts';
import { clamp } from './geometry.ts';

export type Pen = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

const longestText = 44;
/** In CSS pixels: from a label's place up to its text, and the dark rim around that. */
const [stem, rim] = [10, 2];
const shade = 'rgb(12 18 22 / 85%)';
const inks = { place: '#ffffff', peak: '#ffe9c4', water: '#c4e9ff', track: '#ffffff' };

const sizeOf = ({ rank }: Name) => Math.round(clamp(9 + rank, 12, 18));

const fontOf = (name: Name) =>
  `${name.kind === 'water' ? 'italic ' : ''}${name.rank >= 7 ? 700 : 600} ${sizeOf(name)}px system-ui, sans-serif`;

/** On one line, cut between whole characters, and running the way that its first letter does. */
function lineOf({ text }: Name): string {
  const line = text
    .slice(0, 20 * longestText)
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim();
  const letters = line.length > longestText ? [...new Intl.Segmenter().segment(line)] : [];
  const cut = letters[longestText] ? `${line.slice(0, letters[longestText - 1]?.index)}…` : line;
  return `\u2068${cut}\u2069`;
}

function penOf(canvas: OffscreenCanvas): OffscreenCanvasRenderingContext2D {
  return canvas.getContext('2d') as OffscreenCanvasRenderingContext2D;
}

let ruler: Pen | undefined;

/** Light text with a dark rim, which reads on snow and on forest. It is centred on the point. */
export function letter(pen: Pen, text: string, x: number, y: number, ink: string): void {
  Object.assign(pen, { textBaseline: 'middle', lineJoin: 'round', lineWidth: 1.6 * rim });
  Object.assign(pen, { strokeStyle: shade, fillStyle: ink });
  pen.strokeText(text, x, y);
  pen.fillText(text, x, y);
}

function drawMark(pen: Pen, { kind, color }: Name, x: number, y: number): void {
  pen.beginPath();
  if (kind === 'peak') {
    for (const [right, down] of [
      [0, -5],
      [4.5, 2.5],
      [-4.5, 2.5],
    ] as const)
      pen.lineTo(x + right, y + down);
    pen.closePath();
  } else {
    pen.arc(x, y, 2.6, 0, 2 * Math.PI);
  }
  Object.assign(pen, { lineWidth: 2.4, fillStyle: kind === 'track' ? color : inks[kind] });
  pen.stroke();
  pen.fill();
}

/** A label's text over a mark at its place. Sizes are in CSS pixels. */
export class Lettering {
  /** Its box reaches this far under the place. */
  static readonly below = 5;
  /** No label's box is smaller. */
  static readonly least = { width: 14, height: 28 };

  readonly width: number;
  readonly height: number;
  readonly #name: Name;
  readonly #line: string;
  #picture: { canvas: OffscreenCanvas; ratio: number } | undefined;

  constructor(name: Name) {
    this.#name = name;
    this.#line = lineOf(name);
    ruler ??= penOf(new OffscreenCanvas(1, 1));
    ruler.font = fontOf(name);
    this.width = clamp(Math.ceil(ruler.measureText(this.#line).width) + 4 * rim, Lettering.least.width, 900);
    this.height = Math.ceil(1.3 * sizeOf(name)) + rim + stem;
  }

  /** It is set once, and copied to whole pixels of the pen's canvas, so that it is sharp and does not shimmer. */
  draw(pen: Pen, left: number, top: number, ratio: number): void {
    if (this.#picture?.ratio !== ratio) this.#picture = { canvas: this.#set(ratio), ratio };
    pen.drawImage(this.#picture.canvas, Math.round(left * ratio), Math.round(top * ratio));
  }

  forgetPicture(): void {
    this.#picture = undefined;
  }

  #set(ratio: number): OffscreenCanvas {
    const canvas = new OffscreenCanvas(Math.ceil(this.width * ratio), Math.ceil(this.height * ratio));
    const pen = penOf(canvas);
    pen.scale(ratio, ratio);
    Object.assign(pen, { font: fontOf(this.#name), textAlign: 'center' });
    letter(pen, this.#line, this.width / 2, (this.height - stem + 1) / 2, inks[this.#name.kind]);
    drawMark(pen, this.#name, this.width / 2, this.height - Lettering.below);
    return canvas;
  }
}
