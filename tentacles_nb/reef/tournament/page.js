/* global stepsOf */
// The address says what is open: #bot-A or #bot-A-B lists games, and #game-A-B-N-MOVE replays one.

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const dialog = document.querySelector("dialog");
const MOVE_MS = 700;
let watched = null;
let timer = null;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// Only our own art is ever set as markup.
function picture(art, label, className = "") {
  return element("span", { innerHTML: art, role: "img", ariaLabel: label, title: label, className });
}

function critterCard(critter, up) {
  const { words, ...faces } = data.critters[critter];
  return picture(up ? faces.up : faces.down, up ? words : `${words}, face down`, "card");
}

function gameLinks(bot, rival) {
  return [0, 1].flatMap((seat) => {
    const key = (seat ? [rival, bot] : [bot, rival]).join("-");
    const { scores, wins, faults } = data.seatings[key];
    return scores.map((pearls, game) => {
      const won = wins[seat][game];
      const word = won === 1 ? "Won" : won ? "Tied" : "Lost";
      const how = faults[game] ? "by forfeit" : `${pearls[seat]}–${pearls[1 - seat]}`;
      const link = { href: `#game-${key}-${game}-0`, className: word.toLowerCase() };
      return element("a", link, `${word} ${how}`);
    });
  });
}

function list(bot, only) {
  const rivals = only === undefined ? [...data.bots.keys()].filter((n) => n !== bot) : [only];
  byId("heading").textContent = `The games of ${data.bots[bot]}`;
  byId("games").replaceChildren(
    ...rivals.flatMap((rival) => [
      element("h3", {}, `Against ${data.bots[rival]}`),
      element("p", {}, ...gameLinks(bot, rival)),
    ]),
  );
}

async function unpacked(text) {
  const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).json();
}

function ending({ seating, game, record }) {
  const winner = seating.wins.findIndex((wins) => wins[game] === 1);
  const result = winner < 0 ? "Neither wins outright." : `${record.names[winner]} wins.`;
  return `${seating.faults[game]} ${result}`;
}

function reefCell(step, { critter, up }, at) {
  const { cols } = watched.record.options;
  const spot = String.fromCharCode(97 + (at % cols)) + (Math.floor(at / cols) + 1);
  const cell = element("div", {}, critter ? critterCard(critter, up) : "", element("small", {}, spot));
  cell.classList.toggle("marked", step.marked.includes(at));
  if (step.offer?.chain.includes(at)) cell.style.background = data.paint[step.offer.colour];
  return cell;
}

function playerRow(step, name, player) {
  return element(
    "div",
    { className: step.player === player ? "moved" : "" },
    element("span", { innerHTML: data.octopuses[player] }),
    element("bdi", {}, name),
    element("b", {}, `${step.pearls[player]} pearl${step.pearls[player] === 1 ? "" : "s"}`),
    element(
      "p",
      {},
      ...step.tentacles[player].map((c) => picture(data.tentacles[c], `${c} tentacle`, "tentacle")),
      element("i"),
      ...step.hands[player].map((critter) => critterCard(critter, true)),
    ),
  );
}

function show(wanted) {
  const { steps, record, address } = watched;
  const last = steps.length - 1;
  const move = (watched.move = Math.max(0, Math.min(wanted, last)));
  const step = steps[move];
  byId("reef").replaceChildren(...step.reef.map((cell, at) => reefCell(step, cell, at)));
  byId("players").replaceChildren(...record.names.map((name, n) => playerRow(step, name, n)));
  byId("told").replaceChildren(
    element("small", {}, `Move ${move} of ${last}`),
    `${step.told} `,
    element("b", {}, move === last ? ending(watched) : ""),
  );
  Object.assign(byId("move"), { max: last, value: move });
  if (move === last) pause();
  // Browsers limit how often an address may change, and a dragged slider would pass that.
  clearTimeout(watched.noting);
  watched.noting = setTimeout(() => {
    if (location.hash.startsWith(address)) history.replaceState(null, "", address + move);
  }, 200);
}

function pause() {
  clearInterval(timer);
  timer = null;
  byId("play").textContent = "Play";
}

function play() {
  if (timer) return pause();
  if (watched.move === watched.steps.length - 1) show(0);
  timer = setInterval(() => show(watched.move + 1), MOVE_MS);
  byId("play").textContent = "Pause";
}

function nextOffer() {
  const found = watched.steps.findIndex((step, n) => n > watched.move && step.kind === "offer");
  return found < 0 ? Infinity : found;
}

function save() {
  const { record, game } = watched;
  const href = URL.createObjectURL(new Blob([JSON.stringify(record)], { type: "application/json" }));
  element("a", { href, download: `${record.names.join(" v ")} ${game + 1}.json` }).click();
}

async function follow() {
  pause();
  const asked = location.hash;
  const [kind, ...numbers] = asked.slice(1).split("-");
  const [a, b, game, move] = numbers.map(Number);
  const seating = data.seatings[`${a}-${b}`];
  const replaying = kind === "game" && Boolean(seating?.scores[game]);
  if (replaying) {
    const record = (await unpacked(seating.records))[game];
    if (location.hash !== asked) return;
    const steps = stepsOf(record, (critter) => data.critters[critter].words);
    watched = { seating, game, record, steps, address: `#game-${a}-${b}-${game}-` };
    byId("heading").textContent = record.names.join(" against ");
    byId("up").href = `#bot-${a}-${b}`;
    for (const size of ["cols", "rows"]) dialog.style.setProperty(`--${size}`, record.options[size]);
    show(move || 0);
  } else if (kind === "bot" && a in data.bots && (b === undefined || seating)) {
    list(a, b);
  } else {
    return dialog.close();
  }
  byId("games").hidden = replaying;
  byId("replay").hidden = byId("up").hidden = !replaying;
  if (!dialog.open) dialog.showModal();
  if (replaying) byId("play").focus({ preventScroll: true });
  dialog.scrollTop = 0;
}

const TARGETS = {
  start: () => 0,
  back: () => watched.move - 1,
  next: () => watched.move + 1,
  offer: nextOffer,
  end: () => Infinity,
  move: () => byId("move").valueAsNumber,
};
for (const [id, target] of Object.entries(TARGETS)) {
  byId(id).addEventListener(id === "move" ? "input" : "click", () => {
    pause();
    show(target());
  });
}
byId("play").addEventListener("click", play);
byId("save").addEventListener("click", save);
byId("close").addEventListener("click", () => dialog.close());
dialog.addEventListener("keydown", ({ key, target }) => {
  const button = { ArrowLeft: "back", ArrowRight: "next" }[key];
  if (button && !byId("replay").hidden && target.id !== "move") byId(button).click();
});
dialog.addEventListener("close", () => {
  if (dialog.open) return;
  pause();
  if (/^#(bot|game)/.test(location.hash)) history.pushState(null, "", "#");
});
addEventListener("hashchange", follow);
follow();
