import { currentPath, url } from "../lib/paths.js";
import { routeOf, worksOffline } from "./routes.js";

/**
 * Has the service worker keep the newest release in the page's language. Only a page that works offline starts one, so
 * someone who just joins a room downloads nothing more.
 */
export async function keepOfflineCopy() {
  try {
    const workers = navigator.serviceWorker;
    const registration = await (worksOffline(routeOf(currentPath()))
      ? workers.register(url("/sw.js"))
      : workers.getRegistration(url("/")));
    if (registration?.scope !== location.origin + url("/")) return;
    const tell = () =>
      (registration.installing ?? registration.active)?.postMessage({
        language: document.documentElement.lang,
        renew: !registration.installing,
      });
    registration.addEventListener("updatefound", tell);
    tell();
    if (!registration.installing) await registration.update();
  } catch {
    // Plain HTTP has no service workers, and with no network there is nothing to update. The page works as it is.
  }
}
