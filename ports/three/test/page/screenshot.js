/** What has just been drawn on a canvas, as a PNG in base 64. Two blank pictures would agree, so one is an error. */
window.pngOf = async (canvas) => {
  const { width, height } = canvas, context = canvas.getContext('webgpu'), { device, format } = context.getConfiguration();
  const bytesPerRow = 256 * Math.ceil(width / 64), encoder = device.createCommandEncoder();
  const buffer = device.createBuffer({ size: bytesPerRow * height, usage: GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ });
  encoder.copyTextureToBuffer({ texture: context.getCurrentTexture() }, { buffer, bytesPerRow }, [width, height]);
  device.queue.submit([encoder.finish()]);
  await buffer.mapAsync(GPUMapMode.READ);

  const bytes = new Uint8ClampedArray(buffer.getMappedRange()), order = format.startsWith('bgra') ? [2, 1, 0, 3] : [0, 1, 2, 3];
  if (!bytes.some((byte) => byte > 0)) throw new Error('nothing was drawn');
  const image = new ImageData(bytes.map((_, index) => bytes[(index & ~3) + order[index & 3]]), bytesPerRow / 4);
  const copy = Object.assign(document.createElement('canvas'), { width, height });
  copy.getContext('2d', { willReadFrequently: true }).putImageData(image, 0, 0);
  return copy.toDataURL().split(',')[1];
};
