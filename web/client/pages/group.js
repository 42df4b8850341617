/** @import { Act } from "../group/members.js" */
/** @import { Group } from "../protocol/groups.js" */
import { offerCsv } from "../event/csv.js";
import { showDoor } from "../group/door.js";
import { gameCard, gameTile, starters } from "../group/games.js";
import { newcomers } from "../group/members.js";
import { openGroupMenu, openInvitation } from "../group/menu.js";
import { memberTable } from "../group/table.js";
import { ApiError } from "../lib/api.js";
import { takeCarried } from "../lib/carry.js";
import { assign, fill, h, rescueFocus } from "../lib/dom.js";
import { isolate } from "../lib/format.js";
import { apiAsGuest } from "../lib/identity.js";
import { rebuild } from "../lib/render.js";
import { setTitle } from "../lib/title.js";
import { phrase } from "../lib/words.js";
import { button, iconButton } from "../ui/controls.js";
import { closeDialogs } from "../ui/dialog.js";
import { notYou } from "../ui/header.js";
import { select } from "../ui/inputs.js";
import { NOT_MEMBER, showProblem } from "../ui/problem.js";
import { hasRecoveryCode, makeRecoveryCode } from "../ui/recovery.js";
import { shield } from "../ui/shield.js";

const REFRESH_MS = 3000;
const NOT_ADMITTED = "not_admitted";

/**
 * A group: its door for a newcomer, and for a member what is on, the table and the games so far.
 * @param {HTMLElement} main
 * @param {string} id
 */
export default async function groupPage(main, id) {
  const [head, queue, safety, live, table, past] = Array.from({ length: 6 }, () => h("div", { class: "stack" }));
  const stale = h("p", { class: "error", role: "status", hidden: true }, phrase("group.stale"));
  /** 0 is the open one. */
  let term = 0;
  /** @type {string | undefined} Why the viewer is outside. It is empty once they are in. */
  let outside;
  let requests = 0;
  /** @type {Group} */
  let latest;

  /** @type {Act} */
  const act = (method, path, body) => apiAsGuest(method, `/groups/${id}${path}`, body).then(refresh);

  async function refresh() {
    const request = ++requests;
    /** @type {Promise<Group>} */
    const asking = apiAsGuest("GET", `/groups/${id}${term ? `?term=${term}` : ""}`);
    const answer = await asking.catch(asRefusal);
    if (request !== requests) return;
    stale.hidden = true;
    if (answer instanceof ApiError) return showOutside(answer.reason ?? "");
    latest = answer;
    if (outside !== "") enter();
    render(answer);
  }

  /** @param {string} reason */
  function showOutside(reason) {
    if (reason === outside) return;
    const state = { waits: reason === NOT_ADMITTED, turnedAway: outside !== undefined };
    outside = reason;
    closeDialogs();
    if (reason === "group") showProblem(main, phrase("group.gone"), phrase("refusal.not_found.group"));
    else showDoor(main, id, state, refresh);
  }

  function enter() {
    outside = "";
    main.className = "group-page in-group";
    fill(
      main,
      head,
      h("div", { class: "stack" }, stale, queue, live, safety),
      h("div", { class: "stack" }, table, past),
    );
    if (latest.you.leads) adviseRecovery().catch(console.warn);
  }

  async function adviseRecovery() {
    const make = button(phrase("recovery.make"), () => makeRecoveryCode().then(adviseRecovery), {
      class: "small",
      icon: "lock",
    });
    const advice = h("p", { class: "muted fine" }, phrase("group.keepSafe"));
    fill(safety, !(await hasRecoveryCode()) && h("div", { class: "row" }, advice, make));
  }

  /** @param {Group} group */
  function render(group) {
    const { name, you, games, waiting, members, rows, terms } = group;
    const [on, ofTerm] = [games.filter((game) => game.on), games.filter((game) => game.term === group.term)];
    rebuild(head, [name, you], () => heading(group));
    rebuild(queue, [waiting, members], () => {
      shield(queue);
      return newcomers(group, act);
    });
    rebuild(live, [on, you], () => [
      h("h2", {}, phrase("group.on")),
      on.length > 0
        ? h(
            "ul",
            { class: "plain stack" },
            on.map((game) => gameCard(game, group)),
          )
        : h("p", { class: "muted" }, phrase(you.leads ? "group.nothing.leader" : "group.nothing")),
      you.leads && h("h2", {}, phrase("group.start")),
      you.leads && starters(id),
    ]);
    rebuild(table, [rows, you, terms, group.term], () => standings(group));
    rebuild(past, [ofTerm, you], () => [
      ofTerm.length > 0 && h("h2", {}, phrase("group.games")),
      ofTerm.length > 0 &&
        h(
          "div",
          { class: "card tiles" },
          ofTerm.map((game) => gameTile(game, group, act)),
        ),
    ]);
    rescueFocus(head.querySelector("h1") ?? head);
  }

  /** @param {Group} group */
  function heading({ name, you }) {
    setTitle(name);
    const who = h("p", { class: "muted" }, phrase("group.youAre", { name: isolate(you.name) }), " ", notYou(id));
    return h(
      "div",
      { class: "group-head" },
      h("div", {}, h("h1", { tabindex: -1 }, h("bdi", {}, name)), who),
      you.leads && button(phrase("invite.title"), () => openInvitation(id), { icon: "link", class: "small" }),
      iconButton("more", phrase("group.menu"), () => openGroupMenu(latest, act), { class: "square small" }),
    );
  }

  /** @param {Group} group */
  function standings({ rows, you, terms, term: shown }) {
    const label = (/** @type {number} */ n) =>
      n === terms.at(-1) ? phrase("group.thisTerm") : phrase("group.term", { n });
    const choice = select(shown, Object.fromEntries(terms.map((n) => [n, label(n)])));
    const choose = () => {
      term = Number(choice.value) === terms.at(-1) ? 0 : Number(choice.value);
      refreshInSight();
    };
    const download = () => offerCsv(`/groups/${id}`, { term: String(shown) });
    return [
      h(
        "div",
        { class: "group-head" },
        h("h2", {}, phrase("group.table")),
        terms.length > 1 && assign(choice, { "aria-label": phrase("group.terms"), onchange: choose }),
        you.leads && iconButton("download", phrase("standings.csv"), download, { class: "square small" }),
      ),
      memberTable(rows, you.member, { played: phrase("group.games") }),
    ];
  }

  function refreshInSight() {
    if (document.hidden) return;
    refresh().catch(() => {
      stale.hidden = false;
    });
  }

  await refresh();
  setInterval(refreshInSight, REFRESH_MS);
  document.addEventListener("visibilitychange", refreshInSight);
  if (takeCarried("invite", id)) await openInvitation(id);
}

/** @param {unknown} error is given back if it says where the viewer stands, and otherwise thrown again */
function asRefusal(error) {
  if (error instanceof ApiError && [NOT_MEMBER, NOT_ADMITTED, "group"].includes(error.reason ?? "")) return error;
  throw error;
}
