import { fill, h } from "../lib/dom.js";
import { currentGuest } from "../lib/identity.js";
import { url } from "../lib/paths.js";
import { handOn } from "../lib/sharing.js";
import { isMember } from "../lib/site.js";
import { setTitle } from "../lib/title.js";
import { phrase } from "../lib/words.js";
import { button } from "../ui/controls.js";
import { showProblem } from "../ui/problem.js";
import { hasRecoveryCode, makeRecoveryCode } from "../ui/recovery.js";
import { shield } from "../ui/shield.js";
import { askCode } from "../ui/transfer.js";

/**
 * Passes this device to the next person. With ?group=ID they go on to that group's page.
 * @param {HTMLElement} main
 */
export default async function handover(main) {
  const group = new URLSearchParams(location.search).get("group");
  const goOn = () => location.replace(url(group ? `/g/${encodeURIComponent(group)}` : "/"));

  /**
   * @param {string} title
   * @param {string[]} texts
   * @param {HTMLElement[]} actions
   */
  function show(title, texts, actions) {
    setTitle(title);
    const heading = h("h1", { tabindex: -1 }, title);
    const paragraphs = texts.map((text) => h("p", { class: "muted" }, text));
    fill(main, h("div", { class: "problem stack" }, heading, paragraphs, h("div", { class: "row center" }, actions)));
    heading.focus();
    shield();
  }

  const welcome = () =>
    show(
      phrase("handover.next"),
      [phrase("handover.next.about")],
      [
        button(phrase("recovery.enter"), () => askCode(phrase("recovery.enter"), goOn), { icon: "lock" }),
        button(phrase("handover.new"), goOn, { class: "primary" }),
      ],
    );

  async function offer() {
    const hasCode = await hasRecoveryCode().catch(() => false);
    const forget = () => {
      handOn();
      welcome();
    };
    const makeCode = async () => (await makeRecoveryCode()) && offer();
    show(
      phrase("handover.title"),
      [phrase("handover.about"), phrase(hasCode ? "handover.hasCode" : "handover.noCode")],
      [
        button(phrase(hasCode ? "recovery.replace" : "recovery.make"), makeCode, {
          class: hasCode ? "" : "primary",
          icon: "lock",
        }),
        button(phrase("handover.verb"), forget, { class: hasCode ? "primary" : "" }),
      ],
    );
  }

  if (isMember(currentGuest()?.id)) showProblem(main, phrase("handover.title"), phrase("site.signOut"));
  else await offer();
}
