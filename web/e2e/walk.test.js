// One walk, through a series of races. The slow tests walk through the other kinds of game.
import { after, afterEach } from "node:test";
import { closePages, stopAll } from "./harness.js";
import { testWalk } from "./walk.js";

afterEach(closePages);
after(stopAll);

testWalk(1);
