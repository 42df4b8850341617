import { h } from "../lib/dom.js";
import { linkTo } from "../lib/links.js";
import { url } from "../lib/paths.js";
import { phrase } from "../lib/words.js";

const OPEN_FLAG = "--addr=:8080";

/** Says so if no other device can open this server's links. */
export const loopbackWarning = () =>
  /^(localhost|127\.|\[::1\])/.test(new URL(linkTo("")).hostname) &&
  h("p", { class: "muted fine" }, phrase("invite.loopback"), " ", h("code", {}, OPEN_FLAG));

/**
 * @param {string} path
 * @param {string} link what it leads to
 */
export const qrPicture = (path, link) =>
  h("img", {
    src: url(`/api/v1/qr?${new URLSearchParams({ path })}`),
    alt: phrase("invite.qr", { link }),
    width: 200,
    height: 200,
  });
