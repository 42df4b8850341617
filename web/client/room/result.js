/** @import { Mirror } from "../game/mirror.js" */
/** @import { Session } from "../game/session.js" */
/** @import { Result, Room } from "../game/types.js" */
import { aftermath } from "../compete/aftermath.js";
import { fill, h, setText } from "../lib/dom.js";
import { amount, clock, count, isolate, ordinal, parText, presses } from "../lib/format.js";
import { rebuild } from "../lib/render.js";
import { avatar, button, linkButton, playerName, seatColor } from "../ui/controls.js";
import { readyButton } from "./lobby.js";
import { openSettings } from "./menu.js";

const MAX_SHARES = 8;

/**
 * How the round ended, as this viewer would say it.
 * @param {Mirror} mirror
 * @returns {{ title: string, happy: boolean }}
 */
export function outcome({ room, me }) {
  if (room.abandoned) return { title: "The match is off", happy: false };
  if (room.mode === "coop") return { title: "Lights out!", happy: true };
  const { series, results = [] } = room;
  if (room.kind === "daily") {
    const cleared = results[0]?.status === "cleared";
    return { title: cleared ? "Lights out!" : "Not this time", happy: cleared };
  }
  const winner = series?.over
    ? [...results, ...room.players].find(({ id }) => id === series.winner)
    : results.find(({ seat }) => seat === room.winner);
  const prize = series ? (series.over ? " the series" : " the round") : "";
  if (!winner) return { title: series?.over ? "The series is drawn" : "Nobody wins", happy: false };
  if (winner.id === me?.id && !winner.bot) return { title: `You win${prize}!`, happy: true };
  const name = isolate(winner.name) + (winner.bot === "ghost" ? "'s ghost" : "");
  return { title: `${name} wins${prize}`, happy: !me?.racing };
}

/** @param {Room} room */
function teamResult(room) {
  const total = room.players.reduce((sum, player) => sum + player.presses, 0);
  const helpers = room.players.filter((player) => player.presses > 0).sort((a, b) => b.presses - a.presses);
  const over = total - room.par;
  const perfect = over === 0 && room.par_exact ? "A perfect round." : "";
  const time = clock((room.finished_at ?? 0) - room.starts_at, true);
  const figures = Object.entries({ Time: time, Presses: amount(total), Par: parText(room) }).map(([name, value]) =>
    h("div", {}, h("dt", { class: "eyebrow" }, name), h("dd", {}, value)),
  );
  const shares = helpers.slice(0, MAX_SHARES).map((player) => {
    const share = player.presses / total;
    const tally = h("span", { class: "muted" }, `${player.presses} · ${Math.round(100 * share)}%`);
    const props = { "--seat": seatColor(player.seat), "--share": share };
    return h("li", props, avatar(player), playerName(player), tally, h("span", { class: "meter" }));
  });
  return [
    h("dl", { class: "figures-bar" }, figures),
    h(
      "p",
      { class: "muted note" },
      over > 0 ? `${presses(over)} over par.` : perfect,
      room.assisted && " A hint was taken.",
    ),
    room.players.length > 1 && h("ul", { class: "plain shares", "aria-label": "Each player's share" }, shares),
    helpers.length > MAX_SHARES &&
      h("p", { class: "muted note" }, `And ${count(helpers.length - MAX_SHARES, "other")}.`),
  ];
}

/** @param {Room} room */
function raceResult(room) {
  if (room.abandoned) return [];
  /** @param {Result} result */
  const row = (result) =>
    h(
      "tr",
      {},
      h("td", {}, result.place ? ordinal(result.place) : "–"),
      h("th", { scope: "row" }, h("div", {}, avatar(result), playerName(result))),
      h("td", {}, result.status === "cleared" ? clock(result.time_ms ?? 0, true) : result.status ? "Forfeit" : "–"),
      h("td", {}, result.presses),
    );
  const head = ["Place", "Racer", "Time", "Presses"].map((name) => h("th", { scope: "col" }, name));
  return [
    h("table", { class: "order" }, h("thead", {}, h("tr", {}, head)), h("tbody", {}, room.results?.map(row))),
    h("p", { class: "muted note" }, room.par > 0 && `Par was ${parText(room)}.`, room.assisted && " A hint was taken."),
  ];
}

/**
 * The win screen.
 * @param {Session} session
 */
export function result(session) {
  const heading = h("h2", { tabindex: -1 });
  const lamps = Array.from({ length: 7 }, (_, index) => h("i", { "--index": index }));
  const sparks = h("div", { class: "sparks", "aria-hidden": true }, lamps);
  const [details, extras, more] = [h("div", { class: "stack" }), h("div", { class: "row center" }), h("div")];
  const next = readyButton(session);
  const element = h(
    "section",
    { class: "card stack panel result" },
    sparks,
    heading,
    details,
    next.element,
    more,
    extras,
  );
  let shownRound = 0;

  /** @param {Mirror} mirror */
  function render(mirror) {
    const { room, me, isHost } = mirror;
    if (room.phase !== "finished") return;
    const { title, happy } = outcome(mirror);
    setText(heading, title);
    element.classList.toggle("happy", happy);
    // Built once, so that the result stays as it was when players come and go.
    if (shownRound !== room.round) fill(details, room.mode === "coop" ? teamResult(room) : raceResult(room));
    shownRound = room.round;

    const left = Math.ceil(((room.next_at ?? 0) - session.now()) / 1000);
    const midSeries = room.series !== undefined && !room.series.over;
    next.render(room.mode === "coop" || midSeries ? "Next round" : "Rematch", left > 0 ? ` (${left})` : "");
    if (room.kind === "daily" || room.abandoned) next.element.hidden = true;
    rebuild(more, [room.round, room.replay], () => aftermath(room, me?.id));
    const replay = room.kind !== "daily" && room.replay;
    rebuild(extras, [replay, isHost], () => [
      replay && linkButton("Replay", `/replay/${replay}`, { icon: "play", class: "small", target: "_blank" }),
      isHost && button("Change the game", () => openSettings(session, mirror), { icon: "settings", class: "small" }),
    ]);
  }

  return { element, render, focus: () => heading.focus() };
}
