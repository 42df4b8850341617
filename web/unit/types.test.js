// protocol/types.js is written by hand. This turns the schema into types, and has tsc prove that the two are the same.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url));
const readSchema = () => JSON.parse(readFileSync(pathOf("../../docs/protocol.schema.json"))).$defs;
const nameOf = ({ $ref }) => $ref.split("/").at(-1);

/** A schema as a TypeScript type. */
function typeOf(node, defs) {
  const union = (parts) => `(${parts.join(" | ")})`;
  // The page shows the message of a code that it does not know, so it lists none.
  if (node.$ref) return nameOf(node) === "code" ? "string" : typeOf(defs[nameOf(node)], defs);
  if (node.oneOf) return union(node.oneOf.map((each) => typeOf(each, defs)));
  if (node.enum || node.const) return union((node.enum ?? [node.const]).map((value) => JSON.stringify(value)));
  if (Array.isArray(node.type)) return union(node.type.map((type) => typeOf({ type }, defs)));
  if (node.additionalProperties) return `Record<string, ${typeOf(node.additionalProperties, defs)}>`;
  if (node.type === "object") {
    const field = ([name, each]) => `${name}${node.required?.includes(name) ? "" : "?"}: ${typeOf(each, defs)}`;
    return `{ ${Object.entries(node.properties).map(field).join("; ")} }`;
  }
  if (node.type === "array") {
    const item = typeOf(node.items, defs);
    return node.maxItems && node.minItems === node.maxItems ? `[${Array(node.maxItems).fill(item)}]` : `${item}[]`;
  }
  assert.match(String(node.type), /^(string|integer|number|boolean|null)$/, `no type for ${JSON.stringify(node)}`);
  return node.type === "integer" ? "number" : node.type;
}

// Assignability overlooks an optional field that one side lacks. Shape makes every field required, and says whether it was.
const PRELUDE = `
import type { Command, Hello, Message, Signal } from "./types.js";
type Shape<T> = T extends unknown[] ? { [K in keyof T]: Shape<T[K]> }
  : T extends object ? { [K in keyof T]-?: { is: Shape<Required<T>[K]>; optional: {} extends Pick<T, K> ? true : false } }
  : T;
type Only<Union, T> = Union extends { t: infer Names } ? (T extends Names ? Omit<Union, "t"> & { t: T } : never) : never;
type Sides = { server: Message; client: Hello | Signal | (Command & { n: number }) };
declare function fits<To, From extends To>(): void;
`;

/** Compares the page's types with a schema, and gives tsc's complaints by the name of the message. */
function differences(defs) {
  const checks = [];
  const same = (name, ours, theirs) => {
    checks.push([name, `fits<${ours}, ${theirs}>();`], [name, `fits<${theirs}, ${ours}>();`]);
  };
  for (const side of ["client", "server"]) {
    const names = defs[side].oneOf.map(nameOf);
    const tagOf = (name) => JSON.stringify(defs[name].properties.t.const);
    same(side, `Sides["${side}"]["t"]`, names.map(tagOf).join(" | "));
    for (const name of names) {
      // A number that the schema lists the values of is any number to the page.
      const theirs = typeOf(defs[name], defs).replace(/\(\d+( \| \d+)*\)/g, "number");
      same(name, `Shape<Only<Sides["${side}"], ${tagOf(name)}>>`, `Shape<${theirs}>`);
    }
  }
  const folder = mkdtempSync(join(tmpdir(), "lightsout-types-"));
  try {
    const compilerOptions = { strict: true, allowJs: true, noEmit: true, types: [], lib: ["es2023"] };
    writeFileSync(join(folder, "tsconfig.json"), JSON.stringify({ compilerOptions, files: ["check.ts"] }));
    for (const file of ["types.js", "tables.js"]) {
      writeFileSync(join(folder, file), readFileSync(pathOf(`../client/protocol/${file}`)));
    }
    writeFileSync(join(folder, "check.ts"), checks.map(([, line]) => line).join("\n") + PRELUDE);
    const tsc = pathOf("../node_modules/typescript/bin/tsc");
    const { status, stdout, stderr } = spawnSync(process.execPath, [tsc], { cwd: folder, encoding: "utf8" });
    const errors = [...stdout.matchAll(/^check\.ts\((\d+),.*(?:\n .*)*/gm)];
    assert.equal(status === 0, errors.length === 0, stdout + stderr);
    return Object.fromEntries(errors.map(([text, line]) => [checks[line - 1]?.[0], text]));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

test("the page's types are the schema's", () => {
  assert.deepEqual(differences(readSchema()), {});
});

test("each way in which they can part is noticed", () => {
  const defs = readSchema();
  defs.rule.enum.push("spiral");
  defs.player.properties.mood = { type: "string" };
  delete defs.line.properties.reaction;
  defs["server.ack"].required = ["t"];
  defs["server.pong"].properties.now = { type: "string" };
  defs["server.delta"].properties.presses.items.maxItems = 6;
  defs["client.press"].properties.force = { type: "boolean" };
  defs.client.oneOf = defs.client.oneOf.filter((each) => nameOf(each) !== "client.ping");
  assert.deepEqual(Object.keys(differences(defs)).sort(), [
    "client",
    "client.configure",
    "client.moderate",
    "client.press",
    "server.ack",
    "server.chat",
    "server.delta",
    "server.player",
    "server.pong",
    "server.state",
    "server.welcome",
  ]);
});
