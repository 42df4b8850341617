// Times a page's frames, for the scripts that measure how smooth a crowded room is.

/** The gaps between frames, in ms. It runs in the page, and may pan its board meanwhile. */
async function frameGaps({ ms, panning }) {
  const [gaps, board] = [[], document.querySelector("lights-board:has([role=grid])")];
  const start = await new Promise(requestAnimationFrame);
  for (let last = start; last - start < ms; ) {
    const now = await new Promise(requestAnimationFrame);
    if (panning) board.moveView((view) => view.pan(6 * Math.cos(now / 600), 6 * Math.sin(now / 600)));
    gaps.push(now - last);
    last = now;
  }
  return gaps.sort((a, b) => a - b);
}

/** A row for console.table, in ms: the page's main thread, and the gaps between frames. */
export async function timeFrames(page, seconds, panning = false) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  const busy = async () =>
    (await devtools.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration").value;
  const before = await busy();
  const gaps = await page.evaluate(frameGaps, { ms: seconds * 1000, panning });
  const gap = (share) => Number(gaps[Math.floor((gaps.length - 1) * share)].toFixed(1));
  const cpu = Number(((((await busy()) - before) * 1000) / gaps.length).toFixed(1));
  return { "CPU a frame": cpu, p50: gap(0.5), p95: gap(0.95), p99: gap(0.99), max: gap(1) };
}
