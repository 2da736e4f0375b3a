// The page's controls. Text only ever becomes text nodes, so a name from a file cannot be markup.

import { type IconNode, createElement } from "lucide";

import { short } from "./numbers";

export type Child = Node | string | false | undefined;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter((child) => child !== false && child !== undefined));
  return made;
}

export function find<Found extends HTMLElement = HTMLElement>(selector: string): Found {
  const found = document.querySelector<Found>(selector);
  if (!found) throw new Error(`the page has no ${selector}`);
  return found;
}

/** Replaces an element's content. The keyboard's place and a list's scroll stay where they were. */
export function refill(parent: HTMLElement, children: Child[]): void {
  const controls = (): HTMLElement[] => [...parent.querySelectorAll<HTMLElement>("button, input, select")];
  const focused = controls().indexOf(document.activeElement as HTMLElement);
  const top = parent.querySelector(".choices")?.scrollTop;
  // Removing a field that is being typed in reports its change, which would refill this again.
  controls()[focused]?.blur();
  parent.replaceChildren(...children.filter((child) => child !== false && child !== undefined));
  parent.querySelector(".choices")?.scrollTo({ top });
  controls()[focused]?.focus({ preventScroll: true });
}

export function icon(shape: IconNode): SVGElement {
  return createElement(shape, { "aria-hidden": "true" });
}

export function group(className: string, ...children: Child[]): HTMLElement {
  return element("div", { className }, ...children);
}

export function heading(text: string): HTMLElement {
  return element("h2", {}, text);
}

export function note(text: string): HTMLElement {
  return element("p", { className: "note" }, text);
}

export function button(text: string, onclick: () => void, shape?: IconNode): HTMLButtonElement {
  return element("button", { type: "button", onclick }, shape && icon(shape), element("span", {}, text));
}

export function iconButton(name: string, shape: IconNode, onclick: () => void): HTMLButtonElement {
  return element("button", { type: "button", className: "icon", ariaLabel: name, title: name, onclick }, icon(shape));
}

export function checkbox(
  text: string,
  checked: boolean,
  change: (checked: boolean) => void,
  colour?: string,
): HTMLElement {
  const input = element("input", { type: "checkbox", checked, onchange: () => change(input.checked) });
  const swatch = element("i", { className: "swatch" });
  swatch.style.background = colour ?? "";
  return element("label", { className: "check" }, input, colour !== undefined && swatch, text);
}

export function field(text: string, control: HTMLElement, value?: HTMLElement): HTMLElement {
  control.ariaLabel = text;
  return element("label", { className: "field" }, element("span", {}, text, value), control);
}

export function choice<Value extends string>(
  options: [Value, string][],
  value: Value,
  change: (value: Value) => void,
): HTMLSelectElement {
  const items = options.map(([own, text]) => new Option(text, own, false, own === value));
  const select = element("select", { onchange: () => change(select.value as Value) }, ...items);
  return select;
}

/** A number that is 0 or more. An empty box gives undefined, and shows the default. */
export function numberBox(
  value: number | undefined,
  change: (value: number | undefined) => void,
  placeholder = "",
): HTMLInputElement {
  const input = element("input", { type: "number", min: "0", step: "any", placeholder, value: String(value ?? "") });
  input.onchange = () => {
    if (input.reportValidity()) change(input.value === "" ? undefined : input.valueAsNumber);
  };
  return input;
}

export function slider(
  text: string,
  value: number,
  [least, most, step]: [number, number, number?],
  change: (value: number) => void,
): HTMLElement {
  const shown = element("output", { value: short(value) });
  const limits = { min: String(least), max: String(most), step: String(step ?? (most - least) / 200) };
  const input = element("input", { type: "range", ...limits, value: String(value) });
  input.oninput = () => {
    shown.value = short(input.valueAsNumber);
    change(input.valueAsNumber);
  };
  return field(text, input, shown);
}

export type Figures = [string, string][];

export function figures(all: Figures): HTMLElement[] {
  return all.map(([name, value]) => group("", element("dt", {}, name), element("dd", {}, value)));
}
