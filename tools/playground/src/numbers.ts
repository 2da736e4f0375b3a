// Numbers for people.

export function short(value: number, digits = 3): string {
  const limit = Math.abs(value) < 10 ** digits ? { maximumSignificantDigits: digits } : { maximumFractionDigits: 0 };
  return value.toLocaleString("en", limit);
}

export function duration(seconds: number): string {
  if (seconds < 1e-3) return `${short(seconds * 1e6, 2)} µs`;
  if (seconds < 1) return `${short(seconds * 1e3, 2)} ms`;
  return seconds < 120 ? `${short(seconds, 2)} s` : `${short(seconds / 60, 2)} min`;
}

export function fileSize(bytes: number): string {
  return bytes < 1e6 ? `${short(bytes / 1e3)} kB` : `${short(bytes / 1e6)} MB`;
}
