const byId = id => document.getElementById(id);
const film = JSON.parse(byId("film").textContent);
const lines = [...byId("account").children];
const maps = [...byId("table").children];
const PACE = 700;  // Milliseconds to an event.
let at = 0, timer = null;

const colour = side => `--colour: ${film.sides[side].colour}`;

function standings(index) {
  const models = [];
  for (const moment of film.moments.slice(0, index + 1)) Object.assign(models, moment.changes);
  return models;
}

function token(model, number, active) {
  const [x, y] = model.at, { title, badge } = film.cast[number];
  return shape("g", { class: active ? "model active" : "model", style: colour(model.side), transform: `translate(${x} ${y})` },
    shape("title", {}, `${title}: ${film.health} ${model.health} of ${model.most}`),
    ...tokenParts(model, badge));
}

function drawTable(moment, models) {
  maps.forEach((map, index) => {
    map.hidden = index !== moment.map;
    map.querySelector(".overlay").replaceChildren();
  });
  const before = standings(at - 1);
  const traces = models.flatMap((model, number) => {
    const from = before[number]?.at, to = model.at;
    if (!from || !to || (from[0] === to[0] && from[1] === to[1])) return [];
    return shape("path", { class: "trace", style: colour(model.side), d: `M${from[0]} ${from[1]}L${to[0]} ${to[1]}` });
  });
  const tokens = [false, true].flatMap(riders =>
    models.flatMap((model, number) => model.at && model.rides === riders ? token(model, number, number === moment.active) : []));
  maps[moment.map].querySelector(".overlay").append(...traces, ...tokens);
}

function row(model, number, active) {
  const { title, badge } = film.cast[number];
  const life = [`${film.health} ${model.health}/${model.most}`, element("meter", { max: model.most, value: model.health, "aria-hidden": true })];
  return element("tr", { class: !model.in_play ? "gone" : active ? "active" : "" },
    element("td", {}, badge),
    element("td", {}, title, model.notes.length ? element("span", { class: "faint" }, ` (${model.notes.join(", ")})`) : ""),
    element("td", {}, ...(model.in_play ? life : [])));
}

function roster(side, moment, models) {
  const rows = models.flatMap((model, number) => model.side === side ? row(model, number, number === moment.active) : []);
  const scored = film.moments.at(-1).scores.some(Boolean) && !film.sides[side].enemy;
  const caption = film.sides[side].title + (scored ? `: score ${moment.scores[side]}` : "");
  return rows.length || scored ? element("table", { style: colour(side) }, element("caption", {}, caption), ...rows) : [];
}

function excerpt({ file, line, first, lines }) {
  const margin = Math.min(...lines.filter(text => text.trim()).map(text => text.search(/\S/)));
  const rows = lines.map((text, index) =>
    element(first + index === line ? "mark" : "span", {}, `${String(first + index).padStart(4)} ${text.slice(margin)}`));
  return [element("h3", {}, `${file}, line ${line}`), element("pre", {}, ...rows)];
}

function show(index) {
  lines[at].removeAttribute("aria-current");
  at = Math.max(0, Math.min(lines.length - 1, index));
  const moment = film.moments[at], models = standings(at), line = lines[at], account = byId("account");
  line.setAttribute("aria-current", "step");
  byId("scrub").value = at + 1;
  byId("where").textContent = `${moment.turn ? `Turn ${moment.turn}` : "Set-up"}, ${at + 1} of ${lines.length}`;
  byId("event").textContent = line.textContent;
  byId("dice").replaceChildren(...moment.dice.map(die));
  byId("causes").replaceChildren(...moment.causes.flatMap(number => excerpt(film.excerpts[number])));
  byId("sides").replaceChildren(...film.sides.flatMap((_, side) => roster(side, moment, models)));
  if (maps.length) drawTable(moment, models);
  account.scrollTop = line.offsetTop - Math.max(0, account.clientHeight - line.offsetHeight) / 2;
  // The workbench lights this line in its editor.
  window.frameElement?.dispatchEvent(new CustomEvent("moment", { detail: moment.causes.map(number => film.excerpts[number]) }));
  try {
    history.replaceState(null, "", `#${at + 1}`);
  } catch {
    // A browser may refuse: in a frame, or when the slider is dragged fast.
  }
}

function pause() {
  timer = clearInterval(timer);
  byId("play").textContent = "Play";
}

function go(index) {
  pause();
  show(index);
}

function playOrPause() {
  if (timer) return pause();
  if (at === lines.length - 1) show(0);
  byId("play").textContent = "Pause";
  timer = setInterval(() => (at + 2 < lines.length ? show : go)(at + 1), PACE);
}

function nextOfKind(kind, way) {
  let index = at + way;
  while (lines[index] && lines[index].className !== kind) index += way;
  return index;
}

const KEYS = {
  ArrowLeft: shift => go(shift ? nextOfKind("activation", -1) : at - 1),
  ArrowRight: shift => go(shift ? nextOfKind("activation", 1) : at + 1),
  PageUp: () => go(nextOfKind("heading", -1)),
  PageDown: () => go(nextOfKind("heading", 1)),
  Home: () => go(0),
  End: () => go(lines.length - 1),
  " ": playOrPause,
};
addEventListener("keydown", event => {
  const pressesButton = event.key === " " && event.target instanceof HTMLButtonElement;
  if (!KEYS[event.key] || pressesButton || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  KEYS[event.key](event.shiftKey);
});
for (const [id, key] of Object.entries({ first: "Home", back: "ArrowLeft", play: " ", on: "ArrowRight", last: "End" }))
  byId(id).addEventListener("click", event => KEYS[key](event.shiftKey));
byId("scrub").addEventListener("input", event => go(event.target.value - 1));
lines.forEach((line, index) => line.addEventListener("click", () => go(index)));
const followLink = () => go((parseInt(location.hash.slice(1)) || 1) - 1);
addEventListener("hashchange", followLink);
followLink();
