// Puts the page together.

import init from "navbake";

import { Library } from "./library";
import { fillSidePanel } from "./panels/side";
import { showStatus } from "./panels/status";
import { Session } from "./session";
import { watchKeys, watchPointers } from "./stage/input";
import { Stage } from "./stage/stage";
import { Toolbox } from "./tools/toolbox";

function watchShortcuts(session: Session, stage: Stage, toolbox: Toolbox): void {
  const zooms: Record<string, number | undefined> = { "+": 1.4, "=": 1.4, "-": 1 / 1.4 };
  document.onkeydown = (event) => {
    const key = event.key.toLowerCase();
    if ((event.target as Element).closest("input[type=number], dialog")) return;
    if (event.ctrlKey || event.metaKey) {
      if (key !== "z" && key !== "y") return;
      event.preventDefault();
      return session.step(key === "y" || event.shiftKey ? "redo" : "undo");
    }
    // In a list, letters pick an item.
    if (event.altKey || event.target instanceof HTMLSelectElement || toolbox.pickByKey(key)) return;
    if (zooms[key]) stage.zoom(zooms[key]);
    if (key === "0") stage.fit();
    if (key === "escape") session.tell("");
  };
}

const session = new Session();
const stage = new Stage(session);
const toolbox = new Toolbox(session, stage);
showStatus(session, stage);
fillSidePanel(session, stage, toolbox.section);
watchPointers(stage, toolbox);
watchKeys(stage, toolbox);
watchShortcuts(session, stage, toolbox);
window.onerror = (message) => session.tell(String(message));
window.onunhandledrejection = ({ reason }) => session.tell(reason instanceof Error ? reason.message : String(reason));

await init();
await new Library(session, (key) => toolbox.pickByKey(key)).start();
