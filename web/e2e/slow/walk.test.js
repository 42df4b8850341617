// Further walks. SEEDS names others.
import { after, afterEach } from "node:test";
import { closePages, stopAll } from "../harness.js";
import { testWalk } from "../walk.js";

afterEach(closePages);
after(stopAll);

for (const seed of (process.env.SEEDS ?? "2,3,4").split(",")) testWalk(Number(seed));
