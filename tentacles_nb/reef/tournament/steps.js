// What lay where after each move of a record. The referee has checked the moves, so this only
// carries them out. A test holds it to the engine.

const COLOURS = ["red", "green", "blue", "yellow"];
const worth = (critter) => parseInt(critter, 10);

export function stepsOf({ options, deal, moves, names }, describe) {
  const { players, cols, rows } = options;
  const pile = [...deal];
  const place = (spot) => (Number(spot.slice(1)) - 1) * cols + spot.charCodeAt(0) - 97;
  let bonus = options.opening_bonus ?? 0;
  let turn = { acted: 0, offered: false };
  let now = {
    hands: Array.from({ length: players }, () => pile.splice(0, options.hand_size ?? 3)),
    reef: pile.splice(0, cols * rows).map((critter) => ({ critter, up: false })),
    tentacles: Array.from({ length: players }, () => [...COLOURS]),
    pearls: options.head_start ?? Array(players).fill(0),
    offer: null,
    marked: [],
    told: "The reef is dealt.",
  };

  function approach(cell, spot) {
    const { offer } = now;
    const likes = cell.critter.includes("w") || cell.critter.includes(offer.colour[0]);
    cell.up = true;
    if (likes) {
      offer.chain.push(place(spot));
      offer.scored.push(cell.critter);
    }
    return `${offer.colour} to ${spot}: ${describe(cell.critter)} ${likes ? "likes it" : "refuses"}`;
  }

  function close(player) {
    const { colour, chain, scored } = now.offer;
    let gain = scored.reduce((sum, critter) => sum + worth(critter), 0);
    if (scored.length) [gain, bonus] = [gain + bonus, 0];
    now.pearls[player] += gain;
    now.tentacles[player] = now.tentacles[player].filter((each) => each !== colour);
    for (const at of chain.sort((a, b) => a - b)) now.reef[at] = { critter: pile.shift(), up: false };
    now.offer = null;
    turn.offered = true;
    return `gains ${gain} pearl${gain === 1 ? "" : "s"}`;
  }

  function carryOut(player, kind, words) {
    const spots = words.filter((word) => /^[a-z]\d+$/.test(word));
    const given = words.find((word) => /^\d/.test(word));
    const [a, b] = (now.marked = spots.map(place));
    const [hand, cell] = [now.hands[player], now.reef[a]];
    switch (kind) {
      case "peek":
        return `peeks at ${spots.join(" and ")}`;
      case "swap":
        [now.reef[a], now.reef[b]] = [now.reef[b], cell];
        return `swaps ${spots.join(" and ")}`;
      case "trade":
        hand[hand.indexOf(given)] = cell.critter;
        now.reef[a] = { critter: given, up: false };
        return `puts ${describe(given)} at ${spots[0]}, and takes ${describe(cell.critter)}`;
      case "offer":
        now.offer = { colour: words[0], chain: [], scored: [] };
        return `offers ${approach(cell, spots[0])}`;
      case "share":
        return `passes ${approach(cell, spots[0])}`;
      case "add":
        now.offer.scored.push(...hand.splice(hand.indexOf(given), 1));
        return `adds ${describe(given)} from its hand`;
      case "done":
        return close(player);
      default:
        return kind === "call" ? "calls for the end" : "passes";
    }
  }

  function countAction(player, kind) {
    turn.acted += ["peek", "trade", "swap"].includes(kind);
    const spent = !now.offer && turn.acted >= now.tentacles[player].length;
    if (!spent && kind !== "pass" && kind !== "call") return;
    if (!turn.offered && holders() > 1) bonus += options.oyster ?? 0;
    turn = { acted: 0, offered: false };
  }

  const holders = () => now.tentacles.filter((held) => held.length).length;
  const steps = [now];
  for (const [player, move] of moves) {
    const [kind, ...words] = move.split(" ");
    now = { ...structuredClone(now), player, kind };
    now.told = `${names[player]} ${carryOut(player, kind, words)}.`;
    countAction(player, kind);
    if (options.finale && holders() === 1 && !now.finale && now.reef.some((cell) => cell.critter)) {
      now.finale = true;
      now.told += " The finale begins, with the whole reef face up.";
    }
    if (now.finale) for (const cell of now.reef) cell.up = true;
    steps.push(now);
  }
  return steps;
}
