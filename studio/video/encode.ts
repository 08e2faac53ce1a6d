// Loaded with the first recording.
import type { FilmOptions, Guide } from 'farfield';
import * as media from 'mediabunny';

export type Format = 'mp4' | 'webm';

export interface Recording extends FilmOptions {
  format: Format;
  width: number;
  height: number;
  fps: number;
  /** Receives the file in pieces. A later piece may replace bytes of an earlier one. */
  write(bytes: Uint8Array<ArrayBuffer>, position: number): Promise<void> | void;
  onProgress(share: number): unknown;
}

/** Those that most players know come first. */
const codecs: Record<Format, media.VideoCodec[]> = { mp4: ['avc', 'vp9', 'av1', 'hevc'], webm: ['vp9', 'av1', 'vp8'] };
/** Leaves and grass are hard to compress. */
const quality = new media.Quality('very-high');

/** Gives a line that says what was made. */
export async function record(guide: Guide, recording: Recording): Promise<string> {
  const { format, width, height, fps } = recording;
  const codec = await media.getFirstEncodableVideoCodec(codecs[format], { width, height, quality, frameRate: fps });
  if (!codec)
    throw new Error(`This browser cannot encode ${width} x ${height} as ${format}. Try a smaller or even size.`);
  const pieces = new WritableStream<media.StreamTargetChunk>({
    write: ({ data, position }) => recording.write(data, position),
  });
  const output = new media.Output({
    format: format === 'mp4' ? new media.Mp4OutputFormat({ fastStart: 'reserve' }) : new media.WebMOutputFormat(),
    target: new media.StreamTarget(pieces, { chunked: true }),
  });
  let source: media.CanvasSource | undefined;
  let frames = 0;
  try {
    await guide.film(recording, async ({ picture, count, seconds, duration }) => {
      if (!source) {
        source = new media.CanvasSource(picture, { codec, quality });
        output.addVideoTrack(source, { frameRate: fps, maximumPacketCount: count });
        await output.start();
      }
      await source.add(seconds, duration);
      await recording.onProgress(++frames / count);
    });
    await output.finalize();
  } catch (error) {
    await output.cancel();
    throw error;
  }
  return `${frames} frames of ${width} x ${height}, ${(frames / fps).toFixed(1)} seconds, in ${codec === 'avc' ? 'H.264' : codec.toUpperCase()}.`;
}
