const [width, height] = [320, 180];

/** A WebGPU canvas holds its picture only until the task that drew it ends, so call this within that task. */
export async function thumbnailOf(canvas: HTMLCanvasElement): Promise<Blob> {
  const small = new OffscreenCanvas(width, height);
  const scale = Math.max(width / canvas.width, height / canvas.height);
  const [wide, high] = [canvas.width * scale, canvas.height * scale];
  small.getContext('2d')?.drawImage(canvas, (width - wide) / 2, (height - high) / 2, wide, high);
  return small.convertToBlob({ type: 'image/webp', quality: 0.8 });
}
