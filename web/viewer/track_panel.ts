import type { Guide, Name, Profile } from '../src/index.ts';
import { find } from './dom.ts';
import { distanceText, report, titleOf } from './wording.ts';

/** In metres. A flat track is not stretched into mountains. */
const leastRange = 50;

function outlineOf(heights: number[]): string {
  const [low, high] = [Math.min(...heights), Math.max(...heights)];
  const top = (height: number) => 0.9 - (0.85 * (height - low)) / Math.max(high - low, leastRange);
  const line = heights.map((height, index) => `${(index / (heights.length - 1)).toFixed(4)} ${top(height).toFixed(3)}`);
  return `M-1 2L${line.join('L')}L2 2`;
}

function summaryOf({ length, ascent, descent, heights }: Profile): string {
  const range = `${Math.min(...heights).toFixed(0)} to ${Math.max(...heights).toFixed(0)} m high`;
  return `${distanceText(length)} · ${ascent.toFixed(0)} m up · ${descent.toFixed(0)} m down · ${range}`;
}

/** A track's height profile, which is also the slider that sends the camera along it. */
export class TrackPanel {
  readonly #guide: Guide;
  readonly #panel = find('#track', HTMLElement);
  readonly #slider = find('#track input', HTMLInputElement);
  readonly #follow = find('#follow', HTMLButtonElement);
  #track: Name | undefined;
  #profile: Profile | undefined;
  /** From 0 to 1. The slider's own steps are those of its keys. */
  #share = 0;
  #sliding = false;

  constructor(guide: Guide) {
    this.#guide = guide;
    guide.addEventListener('change', () => this.#followGuide());
    this.#follow.addEventListener('click', () => {
      if (this.#following) guide.stop();
      else this.#go(this.#share < 1 ? this.#share : 0);
    });
    find('#close-track', HTMLElement).addEventListener('click', () => {
      guide.stop();
      this.show(undefined);
    });
    const slid = () => this.#slider.valueAsNumber / Number(this.#slider.max);
    this.#slider.addEventListener('input', () => {
      this.#sliding = true;
      this.#moveTo(slid());
    });
    this.#slider.addEventListener('change', () => this.#go(slid()));
    for (const name of ['change', 'pointerup', 'pointercancel'])
      this.#slider.addEventListener(name, () => (this.#sliding = false));
  }

  show(track: Name | undefined): void {
    if (track === this.#track) return;
    [this.#track, this.#panel.hidden] = [track, !track];
    if (!track) return;
    find('#track h2', HTMLElement).textContent = titleOf(track);
    this.#share = 0;
    this.#draw(undefined);
    this.measure();
  }

  /** Again, when the ground may have changed. */
  measure(): void {
    const track = this.#track;
    if (track) this.#guide.profileOf(track).then((profile) => track === this.#track && this.#draw(profile), report);
  }

  #draw(profile: Profile | undefined): void {
    this.#profile = profile;
    find('#track p', HTMLElement).textContent = profile ? summaryOf(profile) : 'Measuring…';
    find('#track path', SVGElement).setAttribute('d', profile ? outlineOf(profile.heights) : '');
    this.#moveTo(this.#share);
  }

  get #following(): boolean {
    return this.#guide.flight?.metres !== undefined;
  }

  #go(share: number): void {
    if (this.#track) this.#guide.follow(this.#track, { from: share * (this.#profile?.length ?? 0) }).catch(report);
  }

  #followGuide(): void {
    const { flight, names } = this.#guide;
    const track = this.#track;
    // Another scenario, or an edit, has its own version of the track, or none.
    if (flight?.metres !== undefined) this.show(flight.name);
    else if (track && !names.includes(track))
      this.show(names.find(({ kind, id, text }) => kind === 'track' && id === track.id && text === track.text));
    if (flight?.metres !== undefined && this.#profile && !this.#sliding)
      this.#moveTo(flight.metres / this.#profile.length);
    // New text between the press and the release of the mouse would cost the click in some browsers.
    const label = this.#following ? 'Pause' : 'Follow';
    if (this.#follow.textContent !== label) this.#follow.textContent = label;
  }

  #moveTo(share: number): void {
    const { length = 0, heights = [] } = this.#profile ?? {};
    const height = heights[Math.round(share * (heights.length - 1))];
    const text = height === undefined ? '' : `At ${distanceText(share * length)}, ${height.toFixed(0)} m high`;
    this.#share = share;
    Object.assign(this.#slider, { valueAsNumber: share * Number(this.#slider.max), ariaValueText: text });
    find('#track output', HTMLElement).textContent = text || '\u00a0';
  }
}
