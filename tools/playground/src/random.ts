// Random numbers that are the same on every visit.

/** Park and Miller's generator, giving numbers from 0 to 1. */
export function seeded(seed: number): () => number {
  return () => (seed = (seed * 48271) % 2147483647) / 2147483647;
}
