// Lays a graph out by forces: all nodes repel each other, and edges pull. The same graph always
// gets the same picture.

const SPRING_ROUNDS = 120;

/** Turns the points so that they spread widest from left to right. @param {number[]} xs @param {number[]} ys */
function turnLevel(xs, ys) {
  const [meanX, meanY] = [xs, ys].map((all) => all.reduce((a, b) => a + b) / all.length);
  let across = 0;
  let along = 0;
  xs.forEach((x, i) => {
    across += 2 * (x - meanX) * (ys[i] - meanY);
    along += (x - meanX) ** 2 - (ys[i] - meanY) ** 2;
  });
  // A figure that is as wide as it is high, such as a triangle, stays upright.
  const angle = Math.hypot(across, along) < 1e-3 ? 0 : Math.atan2(across, along) / 2;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return [xs.map((x, i) => x * cos + ys[i] * sin), xs.map((x, i) => ys[i] * cos - x * sin)];
}

/** Returns the xs and the ys, each from 0 to 1. @param {number} n @param {number[][]} edges */
export function springLayout(n, edges) {
  const angles = Array.from({ length: n }, (_, i) => (2 * Math.PI * i) / n);
  const xs = angles.map((angle) => Math.sin(angle) * Math.sqrt(n));
  const ys = angles.map((angle) => -Math.cos(angle) * Math.sqrt(n));
  const degrees = new Float64Array(n);
  for (const node of edges.flat()) degrees[node]++;

  for (let round = 0; round < SPRING_ROUNDS; round++) {
    const pushX = Float64Array.from(xs, (x) => -0.3 * x);
    const pushY = Float64Array.from(ys, (y) => -0.3 * y);
    /** @param {number} a @param {number} b @param {number} force For each unit of distance. */
    const part = (a, b, force) => {
      pushX[a] += (xs[a] - xs[b]) * force;
      pushY[a] += (ys[a] - ys[b]) * force;
      pushX[b] -= (xs[a] - xs[b]) * force;
      pushY[b] -= (ys[a] - ys[b]) * force;
    };
    for (let a = 0; a < n; a++)
      for (let b = 0; b < a; b++)
        part(a, b, 1 / ((xs[a] - xs[b]) ** 2 + (ys[a] - ys[b]) ** 2 + 0.01));
    // Edges among many others pull less, or a clique would shrink to a dot.
    for (const [a, b] of edges) part(a, b, -1.5 / Math.min(degrees[a], degrees[b]));
    const reach = 0.6 * (1 - round / SPRING_ROUNDS);
    for (let i = 0; i < n; i++) {
      const step = Math.min(0.2, reach / Math.hypot(pushX[i], pushY[i], 1e-9));
      xs[i] += pushX[i] * step;
      ys[i] += pushY[i] * step;
    }
  }
  const points = turnLevel(xs, ys);
  const spans = points.map((all) => Math.max(...all) - Math.min(...all));
  return points.map((all, axis) => {
    const middle = Math.min(...all) + spans[axis] / 2;
    return all.map((v) => 0.5 + (v - middle) / Math.max(spans[axis], spans[0] / 2));
  });
}
