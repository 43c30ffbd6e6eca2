// Draws a model and a die, for the replay page and for the workbench. `render/moments.py` gives the figures.
const MOST_LOADS = 5;  // That are drawn on one model.

// Children that are strings become text, never markup.
function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}
export const element = (name, attributes, ...children) => filled(document.createElement(name), attributes, children);
export const shape = (name, attributes, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", name), attributes, children);

// What goes in a `<g class="model">` whose origin is the model's centre.
export function tokenParts(model, badge) {
  const [, , w, h] = model.at;
  const left = model.most > 0 ? Math.max(0, Math.min(1, model.health / model.most)) : 0;
  return [
    shape("rect", { x: -w, y: -h, width: 2 * w, height: 2 * h, rx: model.boxy ? 0 : w }),
    shape("text", { y: 3, transform: `scale(${Math.min(w, h, 1.5) / Math.max(8.5, badge.length * 3.8)})` }, badge),
    shape("path", { class: "wounds", d: `M${-w * .7} ${h * .7}h${w * 1.4}` }),
    shape("path", { class: "life", d: `M${-w * .7} ${h * .7}h${w * 1.4 * left}` }),
    ...Array.from({ length: Math.min(model.loads, MOST_LOADS) }, (_, index) =>
      shape("circle", { class: "load", cx: w * .8 - index * .3, cy: -h * .8, r: .25 }))];
}

export const die = ({ face, first, hit }) =>
  element("span", { class: hit ? "die hit" : "die" }, first === face ? "" : element("s", {}, first), face);
