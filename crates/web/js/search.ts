// The classic searches, step by step, for teaching and for tools.

export type Algorithm = "bfs" | "dfs" | "greedy" | "dijkstra" | "astar";

export interface Trace {
  /** The nodes that the search met, in that order. */
  nodes: number[][];
  /** Each step closes one `node`, reached at a `cost`. After it, the first `met` nodes are known. */
  steps: { node: number; cost: number; met: number }[];
  /** The way that it found, or no points. */
  path: number[][];
}

export interface GridSearchOptions {
  cellSize: number;
  /** The agent's. The default is 0. */
  radius?: number;
  /** The default is `astar`. */
  algorithm?: Algorithm;
}

/** @internal */
export function readTrace(json: string | undefined): Trace | null {
  return json === undefined ? null : (JSON.parse(json) as Trace);
}
