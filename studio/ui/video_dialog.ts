import type { Name } from 'farfield';
import { html } from 'lit';
import type { Editor } from '../page/editor.ts';
import { downloadVideo, type VideoChoice } from '../page/exports.ts';
import { button, numberOf, segments, select, textField } from './controls.ts';
import { showDialog } from './dialogs.ts';

const formats = [
  ['mp4', 'MP4'],
  ['webm', 'WebM'],
] as const;
const rates = [24, 30, 60].map((fps) => [fps, `${fps} fps`] as const);
const mostTracksListed = 100;

export async function showVideoDialog(editor: Editor): Promise<void> {
  await editor.buildTour();
  const viewer = editor.bench?.viewer;
  if (!viewer) return;
  const tracks = (await viewer.guide()).names.filter(({ kind }) => kind === 'track').slice(0, mostTracksListed);
  const flights = tracks.map((track): [Name | undefined, string] => [track, track.text || track.id || 'A track']);
  if (viewer.world.hasTour) flights.unshift([undefined, 'The tour']);
  if (flights.length === 0) flights.push([undefined, 'A circle around the start']);
  const choice: VideoChoice = { track: flights[0]?.[0], format: 'mp4', width: 1920, height: 1080, fps: 30 };
  const side = (label: string, key: 'width' | 'height') =>
    textField(label, String(choice[key]), (text) => (choice[key] = Math.round(numberOf(text))), { unit: 'px' });
  const setSeconds = (text: string) => (choice.seconds = text.trim() ? numberOf(text) : undefined);
  const body = (close: () => void) => {
    const start = () => {
      close();
      return downloadVideo(editor, viewer, choice);
    };
    return html`
      <div class="stack">
        <p class="dim">Every frame is drawn at full detail, so this takes longer than the flight does.</p>
        ${select('Flight', flights, choice.track as Name | undefined, (track) => (choice.track = track))}
        <div class="columns">${side('Width', 'width')} ${side('Height', 'height')}</div>
        ${textField('Length', String(choice.seconds ?? ''), setSeconds, { placeholder: "The flight's own", unit: 's' })}
        ${segments('Frames a second', rates, choice.fps, (fps) => (choice.fps = fps))}
        ${segments('Format', formats, choice.format, (format) => (choice.format = format))}
      </div>
      ${button('Record', start, { main: true, slot: 'footer' })}
    `;
  };
  showDialog('Record a video', body, { width: 540 });
}
