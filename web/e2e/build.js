// Builds the server ahead of the test files, which run side by side and would each link it at once.
import { binary } from "./harness.js";

binary();
