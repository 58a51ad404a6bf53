/** The JSON of a world of these sizes, with arbitrary weights. */
export function largeWorld([images, labels, captions]) {
  const list = (length, item) => Array.from({ length }, (_, i) => item(i));
  return JSON.stringify({
    images: list(images, (x) => `image ${x}`),
    labels: list(labels, (k) => `label ${k}`),
    captions: list(captions, (z) => `caption ${z}`),
    joint: list(images, (x) =>
      list(labels, (k) => list(captions, (z) => (x * 7 + k * z + x * k) % 11)),
    ),
  });
}
