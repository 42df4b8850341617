/** @import { Day, Fill } from "../operator/activity.js" */
/** @import { Line, Listing } from "../protocol/types.js" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Failure } from "../lib/api.js" */
import { ApiError, api, messageOf, Problem, wordRefusal } from "../lib/api.js";
import { fill, h, setText } from "../lib/dom.js";
import { facts, isolate } from "../lib/format.js";
import { url } from "../lib/paths.js";
import { setTitle } from "../lib/title.js";
import { amount, findPhrase, locale, phrase } from "../lib/words.js";
import { daysSection, fillSection } from "../operator/activity.js";
import { button, field, linkButton, playerName } from "../ui/controls.js";
import { confirm, formDialog } from "../ui/dialog.js";
import { toast } from "../ui/notices.js";
import { showProblem } from "../ui/problem.js";
import { shield } from "../ui/shield.js";

/** @typedef {{ id: string, at: number, player: string, name: string, watch?: string, line?: number, context?: Line[] }} Report */
/**
 * @typedef {{ version: string, problem?: Failure, nodes: number, silent?: number, days: Day[], fill: Fill,
 *   sockets: number, max_sockets: number,
 *   live_rooms: number, open_reports: number, rooms: Listing[], reports: Report[],
 *   log: { at: number, act: string, target?: string }[] }} Overview
 */
/** @typedef {(method: string, path: string) => Promise<void>} Act calls a route under /admin, and shows what follows */

/**
 * The operator's page. The token stays in its memory, and is stored nowhere.
 * @param {HTMLElement} main
 */
export default async function operator(main) {
  const refusal = await api("GET", "/admin/overview", { token: "" }).catch((error) => error);
  if (refusal instanceof ApiError && refusal.reason === "no_operator_token") {
    const again = button(phrase("problem.retry"), () => location.reload());
    return showProblem(main, phrase("operator.noToken"), phrase("operator.noToken.about"), again);
  }
  setTitle(phrase("operator.title"));
  const input = h("input", { type: "password", required: true, autofocus: true, autocomplete: "current-password" });
  const problem = h("p", { class: "error", role: "alert" });
  const enter = h("button", { class: "button primary" }, phrase("operator.enter"));
  const form = h("form", { class: "card stack" }, field(phrase("operator.token"), input), problem, enter);
  const heading = h("h1", { tabindex: -1 }, phrase("operator.title"));
  const token = () => input.value.trim();

  /** @type {Act} */
  const act = async (method, path) => {
    await api(method, `/admin/${path}`, { token: token() });
    await show();
    toast(phrase("operator.done"));
  };
  const show = async () => {
    /** @type {Overview} */
    const view = await api("GET", "/admin/overview", { token: token() });
    const tools = h(
      "div",
      { class: "row" },
      button(phrase("operator.refresh"), show, { icon: "restart", class: "small" }),
      button(phrase("operator.removeSomeone"), () => askWhom(act), { class: "small" }),
    );
    fill(main, heading, tools, sections(view, act));
    heading.focus({ preventScroll: true });
    shield();
  };
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    // A header cannot hold other characters, and so neither can the token.
    if (/[^ -~]/.test(token())) return setText(problem, phrase("operator.wrongToken"));
    show().catch((error) =>
      setText(
        problem,
        error instanceof ApiError && error.status === 401 ? phrase("operator.wrongToken") : messageOf(error),
      ),
    );
  });
  main.className = "stack operator";
  fill(main, heading, form);
}

/** @param {number} at */
const when = (at) => new Date(at).toLocaleString(locale(), { dateStyle: "medium", timeStyle: "short" });

/**
 * @param {string} title
 * @param {Child[]} items
 */
const list = (title, items) =>
  h(
    "section",
    { class: "stack" },
    h("h2", {}, title),
    items.length > 0 ? h("ul", { class: "plain stack" }, items) : h("p", { class: "muted" }, phrase("operator.none")),
  );

/**
 * @param {Overview} view
 * @param {Act} act
 */
function sections(view, act) {
  const health = facts(
    view.problem ? wordRefusal(view.problem) : phrase("operator.ready"),
    phrase("operator.version", { version: view.version }),
    !view.problem && phrase("operator.nodes", { n: view.nodes }),
    view.silent && phrase("operator.silent", { n: view.silent }),
    phrase("operator.sockets", { n: view.sockets, max: view.max_sockets }),
  );
  const log = view.log.map(({ at, act, target }) =>
    h("li", {}, facts(when(at), findPhrase(`operator.act.${act}`) ?? act), " ", target && h("code", {}, target)),
  );
  return [
    h("p", { class: view.problem ? "card error" : "card" }, health),
    list(
      phrase("operator.reports", { n: view.open_reports }),
      view.reports.map((report) => reportCard(report, act)),
    ),
    !view.problem && daysSection(view.days),
    list(
      phrase("operator.rooms", { n: view.live_rooms }),
      view.rooms.map((room) => roomCard(room, act)),
    ),
    !view.problem && fillSection(view.fill),
    list(phrase("operator.log"), log),
  ];
}

/** @param {string} watch */
const watchLink = (watch) => linkButton(phrase("home.watch"), `/w/${watch}`, { class: "small", target: "_blank" });

/**
 * @param {Report} report
 * @param {Act} act
 */
function reportCard({ id, at, player, name, watch, line, context = [] }, act) {
  const remove = async () =>
    (await confirm(
      phrase("operator.remove.ask", { name: isolate(name) }),
      phrase("operator.remove.cost"),
      phrase("operator.remove"),
    )) && act("PUT", `removals/${player}`);
  const lines = context.map((each) =>
    h(
      "p",
      { class: each.id === line ? "reported" : "muted" },
      h("bdi", {}, each.name),
      ": ",
      h(each.id === line ? "strong" : "span", {}, h("bdi", {}, each.text)),
    ),
  );
  return h(
    "li",
    { class: "card stack" },
    h("h3", {}, h("a", { href: url(`/p/${player}`), target: "_blank" }, playerName({ id: player, name }))),
    h("p", { class: "muted" }, facts(line ? phrase("operator.line") : phrase("operator.name"), when(at))),
    lines.length > 0 && h("div", {}, lines),
    h(
      "div",
      { class: "row" },
      button(phrase("operator.remove"), remove, { class: "danger small" }),
      button(phrase("operator.dismiss"), () => act("DELETE", `reports/${id}`), { class: "small" }),
      watch && watchLink(watch),
    ),
  );
}

/**
 * @param {Listing} room
 * @param {Act} act
 */
function roomCard({ watch, host_name, width, height, online, spectators }, act) {
  const verb = phrase("operator.close");
  const close = async () =>
    (await confirm(verb, phrase("operator.close.cost"), verb)) && act("DELETE", `rooms/${watch}`);
  const about = facts(
    host_name && isolate(host_name),
    `${amount(width)}×${amount(height)}`,
    phrase("operator.people", { online, spectators }),
  );
  return h(
    "li",
    { class: "card row" },
    h("p", {}, about),
    watchLink(watch),
    button(verb, close, { class: "danger small" }),
  );
}

/** @param {Act} act */
function askWhom(act) {
  const input = h("input", { required: true, autofocus: true, autocomplete: "off", spellcheck: "false" });
  const fields = [field(phrase("operator.player"), input), h("p", {}, phrase("operator.remove.cost"))];
  formDialog(phrase("operator.removeSomeone"), fields, phrase("operator.remove"), () => {
    const id = /(?:^|\/p\/)([a-z0-7]{16})\/?(?:[?#].*)?$/.exec(input.value.trim())?.[1];
    if (!id) throw new Problem(phrase("operator.notAPlayer"));
    return act("PUT", `removals/${id}`);
  });
}
