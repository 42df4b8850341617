// The phone shows the code and the host types it in, so that nothing on the projector lets anyone else steer.
import { ApiError, messageOf } from "../lib/api.js";
import { fill, h, setText } from "../lib/dom.js";
import { apiAsGuest } from "../lib/identity.js";
import { pause } from "../lib/render.js";
import { goToRoom } from "../lib/rooms.js";
import { setTitle } from "../lib/title.js";
import { phrase } from "../lib/words.js";
import { field } from "../ui/controls.js";
import { confirm, formDialog } from "../ui/dialog.js";
import { toast } from "../ui/notices.js";
import { showProblem } from "../ui/problem.js";
import { qrPicture } from "../ui/qr.js";
import { codeInput, sixDigits } from "./code-form.js";

const POLL_MS = 1500;

/** @param {string} room */
const routeOf = (room) => `/rooms/${encodeURIComponent(room)}/remote`;

/**
 * The host's side.
 * @param {string} room
 */
export async function offerSteering(room) {
  /** @type {{ has_remote?: boolean }} */
  const { has_remote } = await apiAsGuest("POST", routeOf(room), {});
  if (has_remote) return offerToDisconnect(room);
  const input = codeInput();
  const steps = h(
    "div",
    { class: "stack" },
    h("p", {}, phrase("host.phone.about")),
    field(phrase("host.phone.code"), input),
  );
  const body = h("div", { class: "invite steering" }, qrPicture(`/j?host=${room}`, phrase("host.phone")), steps);
  formDialog(phrase("host.phone"), [body], phrase("host.phone.connect"), async () => {
    await apiAsGuest("PUT", routeOf(room), { code: sixDigits(input.value) });
    toast(phrase("host.phone.connected"));
  });
}

/** @param {string} room */
async function offerToDisconnect(room) {
  if (!(await confirm(phrase("host.phone"), phrase("host.phone.connected"), phrase("host.phone.disconnect")))) return;
  await apiAsGuest("DELETE", routeOf(room));
  toast(phrase("host.phone.none"));
}

/**
 * The phone's side: shows a code until the host has entered it.
 * @param {HTMLElement} main
 * @param {string} room
 */
export async function askToSteer(main, room) {
  const title = phrase("host.phone");
  const digits = h("p", { class: "steering-code", role: "status" });
  const problem = h("p", { class: "error", role: "alert" });
  setTitle(title);
  fill(
    main,
    h("div", { class: "problem stack" }, h("h1", {}, title), h("p", {}, phrase("join.steer")), digits, problem),
  );
  for (; ; await pause(POLL_MS)) {
    try {
      /** @type {{ steers: boolean, code?: string }} */
      const { steers, code = "" } = await apiAsGuest("POST", routeOf(room), {});
      if (steers) return goToRoom(encodeURIComponent(room));
      setText(digits, `${code.slice(0, 3)} ${code.slice(3)}`);
      setText(problem, "");
    } catch (error) {
      if (error instanceof ApiError && [400, 403, 404].includes(error.status))
        return showProblem(main, title, messageOf(error));
      setText(problem, messageOf(error));
    }
  }
}
