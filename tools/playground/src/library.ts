// The samples and the user's own levels: listing them, opening them and taking in new ones.

import { FolderOpen, RotateCcw, Trash2 } from "lucide";

import { baseName, missingFile } from "./bake/messages";
import { button, element, find, iconButton, refill } from "./controls";
import { candidates, readDropped, readPicked } from "./files";
import { askForSettings, askWhichFile } from "./panels/dialog";
import { SAMPLES, sampleOf } from "./samples";
import type { Session } from "./session";
import {
  type Source,
  type Work,
  addOwnLevel,
  loadSource,
  loadWork,
  newWork,
  ownLevels,
  recall,
  removeOwnLevel,
  saveWork,
} from "./work";

export class Library {
  readonly #session: Session;
  readonly #pickTool: (key: string) => void;
  readonly #picker = element("input", { type: "file", multiple: true, hidden: true });
  /** A level that lacks a file, which the user may bring next. */
  #incomplete: { source: Source; lacks: string } | undefined;

  constructor(session: Session, pickTool: (key: string) => void) {
    [this.#session, this.#pickTool] = [session, pickTool];
    document.body.append(this.#picker);
    this.#picker.onchange = () => {
      const picked = [...(this.#picker.files ?? [])].map((file): [string, File] => [file.name, file]);
      this.#picker.value = "";
      void readPicked(picked).then((files) => this.#take(files));
    };
    this.#watchDrops();
    this.#list();
  }

  /** Opens the level of the last visit, or else the first sample. */
  async start(): Promise<void> {
    await this.#open(recall<string>("open") ?? SAMPLES[0].id);
    if (this.#session.open) return;
    const { alert } = this.#session;
    await this.#open(SAMPLES[0].id);
    this.#session.tell(alert);
  }

  async #open(id: string): Promise<void> {
    const sample = sampleOf(id);
    const work =
      loadWork(id) ?? (sample && { ...newWork(id, sample.title, sample.settings), ends: structuredClone(sample.ends) });
    const source = sample
      ? { path: sample.path, files: new Map([[sample.path, sample.content()]]) }
      : await loadSource(id);
    if (work && source) await this.#openWork(work, source);
    if (sample?.tool && this.#session.open?.work === work) this.#pickTool(sample.tool);
    this.#list();
  }

  async #openWork(work: Work, source: Source): Promise<void> {
    const outcome = await this.#session.openLevel(work, source);
    if (typeof outcome === "string") return;
    // The page may have been left during the bake of a change that was going to fail.
    const earlier = work.undo.pop();
    if (earlier) {
      work.redo.push(work.design);
      work.design = earlier;
      await this.#openWork(work, source);
    }
    this.#session.tell(outcome.message);
  }

  async #take(files: Source["files"]): Promise<void> {
    const waiting = this.#incomplete;
    if (waiting && [...files.keys()].some((path) => baseName(path) === waiting.lacks)) {
      return this.#add({ path: waiting.source.path, files: new Map([...waiting.source.files, ...files]) });
    }
    const paths = candidates(files);
    const path = paths.length > 1 ? await askWhichFile(paths) : paths.at(0);
    if (path !== undefined) await this.#add({ path, files });
  }

  async #add(source: Source): Promise<void> {
    const isModel = /\.(obj|gltf|glb)$/i.test(source.path);
    const work = newWork(`own-${Date.now()}`, baseName(source.path), isModel ? { radius: 0.3 } : {});
    this.#incomplete = undefined;
    for (;;) {
      const outcome = await this.#session.openLevel(work, source);
      if (outcome === "cancelled") return;
      if (outcome === "opened") break;
      const { message, inspection } = outcome;
      if (!inspection || inspection.selectors.length + inspection.parts.length === 0) {
        const lacks = missingFile(message);
        this.#incomplete = lacks === undefined ? undefined : { source, lacks: baseName(lacks) };
        return this.#session.tell(message);
      }
      const settings = await askForSettings(work.title, message, inspection, work.design.settings);
      if (!settings) return;
      work.design = { ...work.design, settings };
    }
    saveWork(work);
    await addOwnLevel(work, source).catch(() =>
      this.#session.tell("The browser will not keep this level for your next visit."),
    );
    this.#list();
  }

  /** A sample goes back to how it came, which can be undone. A level of the user's is forgotten. */
  async #discard({ id, title }: Work): Promise<void> {
    const sample = sampleOf(id);
    if (sample) return this.#session.change(() => newWork(id, title, sample.settings).design);
    if (!confirm(`Remove ${title} and your edits to it from this browser?`)) return;
    await this.#open(SAMPLES[0].id);
    await removeOwnLevel(id);
    this.#list();
  }

  #list(): void {
    const work = this.#session.open?.work;
    const optionGroup = (label: string, levels: string[][]): HTMLElement | false =>
      levels.length > 0 &&
      element("optgroup", { label }, ...levels.map(([id, title]) => new Option(title, id, false, id === work?.id)));
    const groups = [
      optionGroup(
        "Samples",
        SAMPLES.map(({ id, title }) => [id, title]),
      ),
      optionGroup("Your levels", ownLevels()),
    ];
    const select = element("select", { ariaLabel: "Level", onchange: () => void this.#open(select.value) }, ...groups);
    const [name, shape] = work && !sampleOf(work.id) ? ["Remove this level", Trash2] : ["Reset this sample", RotateCcw];
    refill(find("#levels"), [
      select,
      button("Open a level…", () => this.#picker.click(), FolderOpen),
      iconButton(name, shape, () => work && void this.#discard(work)),
    ]);
  }

  #watchDrops(): void {
    const sign = find("#drop");
    document.ondragover = (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      sign.hidden = false;
    };
    document.ondragleave = (event) => void (sign.hidden ||= event.relatedTarget === null);
    document.ondrop = (event) => {
      event.preventDefault();
      sign.hidden = true;
      if (event.dataTransfer) void readDropped(event.dataTransfer).then((files) => this.#take(files));
    };
  }
}
