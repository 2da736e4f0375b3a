// The colours of the stage, which are those of the tool's pictures.

export const INK = "#27303f";
export const SOLID = "#323d4f";
export const CLEARANCE = "#c3c7cd";
export const GROUND = "#f8f6f0";
export const CELL = "#8d8573";
export const NETWORK = "#2f7fd0";
export const DOOR = "#0f9d8a";
export const LINK = "#8250df";
export const PATH = "#e5383b";
export const RANGE = "#1c6dd0";
export const VIEW = "#f5b301";
export const OPEN_SET = "#3fb255";
export const CLOSED_SET = "#5b9fe0";
export const MUD = "#cdb08e";
export const SURFACE = "#5fc4a8";
export const AGENTS = [NETWORK, "#f08c00", DOOR, LINK];

export function areaColour({ name, cost }: { name: string; cost: number }): string {
  if (/water|moat|river|lake|ford/i.test(name)) return "#a8d3ee";
  if (/forest|wood|grass/i.test(name)) return "#b5d7a0";
  return cost > 1 ? MUD : "#f3e3a6";
}
