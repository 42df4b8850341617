// Every word on a page comes from a catalogue, and every address goes through `url`.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { parse } from "acorn";
import { ancestor } from "acorn-walk";
import { clock, ordinal, presses } from "../client/lib/format.js";
import { useWords } from "../client/lib/words.js";
import { FIELDS, FORMS, RULES } from "../client/protocol/tables.js";

const CLIENT = new URL("../client/", import.meta.url);
const catalogues = {};
for (const language of readdirSync(new URL("words", CLIENT))) {
  catalogues[language] = (await import(new URL(`words/${language}/index.js`, CLIENT))).default;
}

/** Each piece of literal text in a source, with the nodes around it, the nearest first. */
function literalsOf(source, file = "") {
  const found = [];
  const note = (text, node, around) =>
    found.push({ text, node, around: around.slice(0, -1).reverse(), where: `${file}:${node.loc.start.line}` });
  ancestor(parse(source, { ecmaVersion: "latest", sourceType: "module", locations: true }), {
    Literal: (node, around) => typeof node.value === "string" && note(node.value, node, around),
    TemplateLiteral: (node, around) => note(node.quasis.map(({ value }) => value.cooked).join("§"), node, around),
  });
  return found;
}

const literals = readdirSync(CLIENT, { recursive: true })
  .filter((file) => file.endsWith(".js") && !file.startsWith("words"))
  .flatMap((file) => literalsOf(readFileSync(new URL(file, CLIENT), "utf8"), file));

const nameOf = (node) => node?.name ?? node?.value ?? node?.property?.name;

/** Where a literal's value ends up: in which argument of which call, or in which property. */
function destination({ node, around }) {
  let child = node;
  for (const parent of around) {
    if (parent.type === "CallExpression" || parent.type === "NewExpression") {
      return { call: nameOf(parent.callee), index: parent.arguments.indexOf(child) };
    }
    if (parent.type === "Property") return { property: parent.value === child && nameOf(parent.key) };
    if (parent.type === "AssignmentExpression") return { property: nameOf(parent.left) };
    if (parent.type === "BinaryExpression" && parent.operator !== "+") return { compared: true };
    if (parent.type === "ConditionalExpression" && parent.test === child) return { compared: true };
    if (!/^(Conditional|Logical|Binary|Array)Expression|TemplateLiteral/.test(parent.type)) break;
    child = parent;
  }
  return {};
}

/** From which argument on these functions show their text. */
const SHOWS_FROM = { h: 2, svg: 2, fill: 1, setText: 1, sentences: 0, facts: 0, confirm: 0, showProblem: 1 };
const SHOWS_FIRST = /^(toast|announce|setTitle|alertInTitle|button|linkButton|field|Problem|\w+Dialog|openActions)$/;
const SHOWN_PROPERTY = /^(title|label|placeholder|alt|aria-?label|ariaValueText|text|textContent)$/i;
const TECHNICAL_CALL = /^(Error|get|set|matches|closest|querySelector(All)?|matchMedia|supports|Map)$/;
const TECHNICAL_PROPERTY = /^(class|className|font|Authorization|preserveAspectRatio|\d+)$|Style$/;

function isBare(literal) {
  const { call = "", index, property, compared } = destination(literal);
  if (compared || TECHNICAL_CALL.test(call) || TECHNICAL_PROPERTY.test(property)) return false;
  const shown = index >= SHOWS_FROM[call] || (SHOWS_FIRST.test(call) && index === 0) || SHOWN_PROPERTY.test(property);
  return (shown ? /\p{L}{2}/u : /^\p{Lu}\p{Ll}+\b|\p{Ll}{2}[,.:]? \p{L}{2}|§ \p{Ll}{2}/u).test(literal.text);
}

const isBareAddress = (literal) => {
  const { call, property } = destination(literal);
  const navigates = property === "href" || property === "src" || /^(fetch|assign|open|(push|replace)State)$/.test(call);
  const replacesPage = call === "replace" && nameOf(literal.around[0].callee?.object) === "location";
  return /^\/(?!\/)/.test(literal.text) && (navigates || replacesPage);
};

const report = (found) => found.map(({ where, text }) => `${where} ${text}`);

test("no source has a bare string", () => {
  const bare = (source) => literalsOf(source).some(isBare);
  for (const source of [
    'h("p", {}, "you")',
    'x = "Hello"',
    'toast(ok ? "yes" : x)',
    'f({ title: "go" })',
    'f("no way")',
  ]) {
    assert.ok(bare(source), source);
  }
  assert.ok(!bare('h("p", { class: "muted note" }, phrase("a.b"))'));
  assert.deepEqual(report(literals.filter(isBare)), []);
});

test("no address skips the base path", () => {
  for (const source of ['h("a", { href: "/me" })', 'location.replace("/")', 'fetch("/api")']) {
    assert.ok(literalsOf(source).some(isBareAddress), source);
  }
  assert.deepEqual(report(literals.filter(isBareAddress)), []);
});

const formsOf = (phrase) => (typeof phrase === "string" ? [phrase] : Object.values(phrase));
const placeholders = (phrase) => new Set(formsOf(phrase).flatMap((form) => form.match(/\{\w+\}/g) ?? []));

test("every language has every key, with the same placeholders, and a form for any number", () => {
  assert.ok(catalogues.de);
  for (const [language, catalogue] of Object.entries(catalogues)) {
    assert.deepEqual(Object.keys(catalogue).sort(), Object.keys(catalogues.en).sort(), language);
    for (const [key, phrase] of Object.entries(catalogue)) {
      assert.deepEqual(placeholders(phrase), placeholders(catalogues.en[key]), `${language} ${key}`);
      assert.ok(typeof phrase === "string" ? phrase : phrase.other, `${language} ${key}`);
    }
  }
});

test("every key is used, and is given its placeholders", () => {
  const uses = literals.filter(
    (literal) => /^(phrase|findPhrase)$/.test(destination(literal).call) && literal.text.includes("."),
  );
  const patterns = uses.map(({ text }) => new RegExp(`^${text.replaceAll(".", "\\.").replaceAll("§", "\\w+")}$`));
  const unused = Object.keys(catalogues.en).filter((key) => !patterns.some((pattern) => pattern.test(key)));
  assert.deepEqual(unused, []);
  for (const { text, around, where } of uses.filter(({ text }) => !text.includes("§"))) {
    const values = around.find(({ type }) => type === "CallExpression").arguments[1];
    assert.ok(text in catalogues.en, `${where} ${text}`);
    if (values && values.type !== "ObjectExpression") continue;
    const given = new Set(values?.properties.map(({ key }) => `{${nameOf(key)}}`));
    for (const name of placeholders(catalogues.en[text])) assert.ok(given.has(name), `${where} lacks ${name}`);
  }
});

test("every rule and every field of a form has its words", () => {
  const keys = RULES.flatMap((rule) => [`rule.${rule}`, `rule.${rule}.about`]);
  for (const [name, { options = [] }] of Object.entries(FIELDS)) {
    const words = options.filter((option) => typeof option === "string");
    const news = FORMS.houseRules.includes(name) ? ["on", "off"] : [];
    keys.push(`settings.${name}`, ...[...words, ...news].map((word) => `settings.${name}.${word}`));
  }
  const missing = keys.filter((key) => !(key in catalogues.en));
  assert.deepEqual(missing, []);
});

test("plurals, numbers and times follow the language", () => {
  const sample = (locale) => {
    useWords({ locale, phrases: catalogues[locale] });
    return [presses(1), presses(1200), ordinal(22), ordinal(11), clock(65_300, true)];
  };
  assert.deepEqual(sample("en"), ["1 press", "1,200 presses", "22nd", "11th", "1:05.3"]);
  assert.deepEqual(sample("de"), ["1 Zug", "1.200 Züge", "22.", "11.", "1:05,3"]);
});
