// What floats over the stage: progress, errors and the zoom buttons. Also undo and redo.

import { Maximize, Minus, Plus, Redo2, Undo2, X } from "lucide";

import { button, element, find, iconButton, refill } from "../controls";
import type { Session } from "../session";
import type { Stage } from "../stage/stage";

const STAGES = {
  import: "Reading the level",
  expand: "Expanding the solids",
  navmesh: "Cutting cells",
  network: "Joining the network",
  table: "Finding all shortest paths",
};

function showProgress(session: Session): void {
  const [box, words, bar] = [find("#progress"), element("span"), element("progress")];
  box.append(
    element("label", {}, words, bar),
    button("Cancel", () => session.cancel()),
  );
  session.on(["progress"], () => {
    const { progress } = session;
    box.hidden = !progress;
    find("main").ariaBusy = String(Boolean(progress));
    if (progress) [words.textContent, bar.value] = [`${STAGES[progress.stage]}…`, progress.done];
  });
}

function showHistory(session: Session): void {
  const undo = iconButton("Undo", Undo2, () => session.step("undo"));
  const redo = iconButton("Redo", Redo2, () => session.step("redo"));
  const update = (): void => {
    undo.disabled = !session.open?.work.undo.length;
    redo.disabled = !session.open?.work.redo.length;
  };
  find("#history").append(undo, redo);
  session.on(["design"], update);
  update();
}

export function showStatus(session: Session, stage: Stage): void {
  showProgress(session);
  showHistory(session);
  session.on(["alert"], () => {
    const content = [element("p", {}, session.alert), iconButton("Dismiss", X, () => session.tell(""))];
    refill(find("#alert"), session.alert ? content : []);
  });
  find("#zoom").append(
    iconButton("Zoom out", Minus, () => stage.zoom(1 / 1.4)),
    iconButton("Zoom in", Plus, () => stage.zoom(1.4)),
    iconButton("Show the whole level", Maximize, () => stage.fit()),
  );
}
