/** @import { PlaylistItem } from "../protocol/types.js" */
/** @import { SavedList } from "../lib/storage.js" */

import { ApiError, api, messageOf, Problem } from "../lib/api.js";
import { carry, takeCarried } from "../lib/carry.js";
import { fill, h, setText } from "../lib/dom.js";
import { isolate, sentences } from "../lib/format.js";
import { currentPath } from "../lib/paths.js";
import { findPhrase, locale, phrase } from "../lib/words.js";
import { button, copyLink, field, iconButton } from "../ui/controls.js";
import { confirm, formDialog } from "../ui/dialog.js";
import { shield } from "../ui/shield.js";
import { checkPlaylist, roundPicture, roundTerms, roundTitle } from "./round.js";
import { roundDialog } from "./round-dialog.js";
import { linkedList, listFragment, ownShelf } from "./saved.js";

const MAX_ROUNDS = 20;

/**
 * Chooses a list of boards, ready-made or one's own, and lets it be changed.
 * @param {string} usual the name of the ready-made list to start from
 * @param {{ shelf?: import("./saved.js").Shelf, untimed?: () => boolean }} [options]
 */
export async function playlistEditor(usual, { shelf = ownShelf, untimed = () => false } = {}) {
  /** @type {{ playlists: SavedList[] }} */
  const { playlists } = await api("GET", "/playlists");
  const readyMade = playlists.map(({ name, playlist }) => ({ name: findPhrase(`playlist.${name}`) ?? name, playlist }));
  /** @type {PlaylistItem[] | undefined} */
  const begun = takeCarried("playlist", currentPath() + location.hash) ?? linkedList();
  let rounds = begun ?? (playlists.find(({ name }) => name === usual) ?? playlists[0]).playlist;
  addEventListener("pagehide", () => carry("playlist", currentPath() + location.hash, rounds));

  const [offers, list, tools] = [
    h("div", { class: "row", role: "group", "aria-label": phrase("playlist.lists") }),
    h("ol", { class: "plain rounds-list" }),
    h("div", { class: "row" }),
  ];
  const problem = h("p", { class: "error", role: "alert" });
  const same = (/** @type {SavedList} */ { playlist }) => JSON.stringify(playlist) === JSON.stringify(rounds);
  const known = () => [...readyMade, ...shelf.lists()].find(same);

  /** @param {PlaylistItem[]} changed */
  function show(changed) {
    rounds = changed;
    const own = shelf.lists().find(same);
    fill(
      offers,
      [...readyMade, ...shelf.lists()].map((each) =>
        button(h("bdi", {}, each.name), () => choose(each.playlist), { class: "small", "aria-pressed": same(each) }),
      ),
      button(phrase("playlist.empty"), () => choose([]), { class: "small", "aria-pressed": rounds.length === 0 }),
    );
    fill(list, rounds.map(row));
    fill(
      tools,
      rounds.length < MAX_ROUNDS &&
        button(
          phrase("playlist.add"),
          () =>
            roundDialog({ ...rounds.at(-1), board: undefined, wiring: undefined }, (item) => show([...rounds, item])),
          { icon: "plus" },
        ),
      rounds.length > 0 && (!known() || own?.unnamed) && button(phrase("playlist.save"), askToSave, { class: "small" }),
      own && button(phrase("playlist.forget"), () => forget(own.name), { class: "small" }),
      rounds.length > 0 &&
        button(phrase("playlist.link"), () => copyLink(currentPath() + listFragment(rounds)), {
          class: "small",
          icon: "link",
        }),
    );
    shield(element);
    check(changed);
  }

  /** @param {PlaylistItem[]} playlist may come from a link or from an older release, and so not from the dialog */
  function check(playlist) {
    setText(problem, "");
    if (playlist.length === 0 || readyMade.some(same)) return;
    checkPlaylist(playlist).catch((error) => {
      if (playlist === rounds && error instanceof ApiError && !error.passing) setText(problem, messageOfList(error));
    });
  }

  /** @param {PlaylistItem[]} playlist */
  async function choose(playlist) {
    if (
      rounds.length === 0 ||
      known() ||
      (await confirm(phrase("playlist.replace.ask"), phrase("playlist.replace.cost"), phrase("menu.discard.verb")))
    )
      show(playlist);
  }

  /** @param {string} name */
  async function forget(name) {
    const question = phrase("playlist.forget.ask", { name: isolate(name) });
    if (!(await confirm(question, phrase("playlist.forget.cost"), phrase("playlist.forget")))) return;
    await shelf.forget(name);
    show(rounds);
  }

  function askToSave() {
    const input = h("input", { required: true, maxlength: 40, autofocus: true, dir: "auto" });
    formDialog(phrase("playlist.save"), [field(phrase("header.name"), input)], phrase("header.save"), async () => {
      const [name, unnamed] = [input.value.trim().replace(/\s+/g, " "), shelf.lists().find(same)];
      const question = phrase("playlist.overwrite.ask", { name: isolate(name) });
      const inUse = shelf.lists().some((each) => each.name === name && each !== unnamed);
      if (inUse && !(await confirm(question, phrase("playlist.overwrite.cost"), phrase("playlist.overwrite"))))
        throw new Problem(phrase("playlist.otherName"));
      await shelf.keep({ name, playlist: rounds });
      if (unnamed && unnamed.name !== name) await shelf.forget(unnamed.name);
      show(rounds);
    });
  }

  /**
   * @param {PlaylistItem} item
   * @param {number} index
   */
  function row(item, index) {
    const n = index + 1;
    const edit = () => roundDialog(item, (changed) => show(rounds.with(index, changed)));
    const up = () => show(rounds.with(index, rounds[index - 1]).with(index - 1, item));
    return h(
      "li",
      {},
      roundPicture(item),
      h(
        "div",
        {},
        h("strong", {}, `${n}. ${roundTitle(item)}`),
        h("p", { class: "muted" }, roundTerms(item, untimed())),
      ),
      h(
        "div",
        {},
        iconButton("pencil", phrase("playlist.edit", { n }), edit),
        iconButton("up", phrase("playlist.up", { n }), up, { disabled: index === 0 }),
        iconButton("close", phrase("playlist.remove", { n }), () => show(rounds.toSpliced(index, 1))),
      ),
    );
  }

  const element = h("div", { class: "stack playlist" }, offers, list, problem, tools);
  show(rounds);
  addEventListener("hashchange", () => {
    const linked = linkedList();
    if (linked) choose(linked);
  });

  /** The rounds. This browser keeps a list of one's own for next time, even without a name. */
  function take() {
    if (rounds.length === 0) throw new Problem(phrase("playlist.none"));
    const name = new Date().toLocaleString(locale(), { dateStyle: "medium", timeStyle: "medium" });
    const list = known() ?? { name, playlist: rounds, unnamed: true };
    if ("unnamed" in list && shelf === ownShelf) shelf.keep(list);
    return rounds;
  }

  return { element, take, refresh: () => show(rounds) };
}

/** @param {unknown} error as a sentence, which names the round at fault if there is one */
export function messageOfList(error) {
  const round = error instanceof ApiError && error.values?.round;
  return sentences(round && `${phrase("status.round", { n: round })}:`, messageOf(error));
}
