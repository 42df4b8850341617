// The one classic script. It sets the theme before the first paint, and imports nothing statically, so
// that it still runs when the modules cannot be loaded.
{
  let theme = matchMedia("(prefers-color-scheme: light)").matches ? "light" : "dark";
  try {
    theme = JSON.parse(localStorage.getItem("lightsout") ?? "{}").theme ?? theme;
  } catch {
    // Storage is blocked or damaged, so the system's theme stands.
  }
  document.documentElement.dataset.theme = theme;

  const RETRIES = 5;
  const { loadFailures = 0, ...state } = history.state ?? {};
  Promise.all([import("./main.js"), import(`./pages/${document.documentElement.dataset.page}.js`)]).then(
    ([{ start }, page]) => {
      history.replaceState(state, "");
      start(page.default);
    },
    (error) => {
      // During an upgrade a page can get files from two releases. A reload gets them from one.
      console.warn(error);
      history.replaceState({ ...state, loadFailures: loadFailures + 1 }, "");
      if (loadFailures < RETRIES) setTimeout(() => location.reload(), 500 * 2 ** loadFailures);
      else document.body.textContent = "Lights Out could not be loaded. Check the connection, then reload the page.";
    },
  );
}
