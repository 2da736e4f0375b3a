// The questions that opening a file may need answered.

import type { Inspection, Settings } from "navbake";

import { type Child, button, element, find, group, heading, refill } from "../controls";
import { type Change, bodyFields, importFields, isModel } from "./settings";

/** Shows the dialog until its sections give an answer, or the user closes it. */
function ask<Answer>(
  title: string,
  fill: (answer: (it?: Answer) => void) => [Child, ...HTMLElement[]],
): Promise<Answer | undefined> {
  const dialog = find<HTMLDialogElement>("dialog");
  return new Promise((settle) => {
    const [lead, ...sections] = fill((answer) => {
      dialog.close();
      settle(answer);
    });
    dialog.replaceChildren(section(element("h2", { id: "dialog-title" }, title), lead), ...sections);
    dialog.oncancel = () => settle(undefined);
    dialog.showModal();
  });
}

function section(...children: Child[]): HTMLElement {
  return element("section", {}, ...children);
}

export function askWhichFile(paths: string[]): Promise<string | undefined> {
  return ask<string>("Which is the level?", (answer) => [
    group("choices", ...paths.map((path) => button(path, () => answer(path)))),
    section(button("Cancel", () => answer())),
  ]);
}

/** For a file that can be read, but not baked with these settings. */
export function askForSettings(
  title: string,
  message: string,
  inspection: Inspection,
  start: Settings,
): Promise<Settings | undefined> {
  let settings = start;
  const change: Change = (changed) => (settings = { ...settings, ...changed });
  const choices = section();
  const list = (): void =>
    refill(
      choices,
      importFields(settings, inspection, (changed) => {
        change(changed);
        setTimeout(list);
      }),
    );
  list();
  return ask<Settings>(`Open ${title}`, (answer) => [
    // The rest of such a message is the list that follows here.
    element("p", { className: "message error" }, message.replace(/ The file has:\n.*/s, "")),
    choices,
    section(heading("Agent"), group("columns", ...bodyFields(settings, isModel(inspection), change))),
    section(
      group(
        "row",
        button("Cancel", () => answer()),
        Object.assign(
          button("Bake", () => answer(settings)),
          { className: "primary" },
        ),
      ),
    ),
  ]);
}
