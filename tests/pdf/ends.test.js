// The opening and the closing of a brief: the author's choices, and settings from outside.
import assert from "node:assert/strict";
import test from "node:test";
import { render, scenario } from "../cli/harness.js";
import { brief } from "./inspect.js";

const WORK = ["use qwen3-32b", 'quant = "Q4_K_M"', "context = 16Ki", "target = 25 tok/s"];
const FITS = /Qwen3 32B fits on NVIDIA RTX 5090/;
const FAILS = /Qwen3 32B does not fit on NVIDIA RTX 3060/;

const front = (yaml) => `---\ntitle: Memo\n${yaml}\n---\n\n`;
const memo = (yaml = "") =>
  [
    front(yaml) + scenario("today", "use rtx-3060", ...WORK),
    scenario("offer from today", "use rtx-5090"),
    "We recommend the offer.\n\n## Today\n",
    scenario("old from today", "show verdict"),
    "## Tomorrow\n",
    scenario("new from offer", "show verdict", "show budget", "show working kv_cache"),
  ].join("\n");

const MACHINES = ["rtx-3060", "rtx-4090", "m4-max-40c", "gb10", "rx-7900-xtx"];
const review = (yaml = "") =>
  [
    `${front(yaml)}Five machines.\n`,
    scenario("base", ...WORK),
    ...MACHINES.map((device, index) => scenario(`r${"abcde"[index]} from base`, `use ${device}`, "let x = 2 × memory")),
    "`{= rb.x}`, `{= ra.decode_speed}`, `{= rb.decode_speed}`, `{= rc.decode_speed}`, `{= re.decode_speed}`.\n",
  ].join("\n");

const textOf = (page, ...settings) =>
  brief(page, { args: settings.flatMap((setting) => ["--set", setting]) }).lines.join("\n");
const count = (text, pattern) => text.split(pattern).length - 1;

function assertOrder(text, ...patterns) {
  const places = patterns.map((pattern) => text.search(pattern));
  assert.ok(
    places.every((place, index) => place > (places[index - 1] ?? -1)),
    `${places}\n${text}`,
  );
}

test("the author picks the scenario that opens, and its place on the page says where it went", () => {
  assertOrder(textOf(memo()), /We recommend/, FAILS, /^Today\nThe verdict for this case opens the brief/m, FITS);
  const text = textOf(memo("brief:\n  scenario: offer"));
  assertOrder(text, /We recommend/, FITS, /^Today$/m, FAILS, /^Tomorrow\nThe verdict for this case/m);
  for (const once of [FITS, FAILS, /^The memory budget$/m, /kv_cache = kv_per_token/, /is taken in its 12.GiB size/]) {
    assert.equal(count(text, once), 1, String(once));
  }
});

test("without an opening or a closing, the brief is the page", () => {
  const made = brief(memo("brief: {opening: false, closing: none}"));
  assertOrder(made.lines.join("\n"), /^We recommend the offer.\nToday$/m, FAILS, /^Tomorrow$/m, FITS);
  assert.ok(!made.lines.some((line) => /^(Assumptions|Formulas|Caveats|Sources)$/.test(line)));
  assert.match(made.attachment("scenario.md"), /^brief: \{opening: false, closing: none\}$/m);
});

test("a long introduction gives its first paragraph to the lead, and a short first section all of it", () => {
  const block = scenario("", "use rtx-5090", ...WORK);
  assertOrder(textOf(`One:\n\n- a\n\nTwo.\n\nThree.\n\nFour.\n\n${block}`), /One/, /a$/m, FITS, /Two/);
  assertOrder(textOf(`${front("")}## Summary\n\nOne.\n\nTwo.\n\n## More\n\n${block}`), /Two/, FITS, /^More$/m);
  assertOrder(textOf(`${front("")}## History\n\n${"Words.\n\n".repeat(4)}${block}`), FITS, /^History$/m);
});

test("a review has no verdict on its first row, no names of blocks, and one line of coefficients", () => {
  const made = brief(review());
  const text = made.lines.join("\n");
  assert.equal(made.pages.length, 1);
  assert.doesNotMatch(text, /binding limit|nearest limit|is open|\br[a-e]\b|\bbase\b|overhead per layer/);
  assert.match(text, /^Formulas\nQwen3 32B on NVIDIA RTX 4090$/m);
  assert.equal(count(text, /fitted to public runs/), 1);
  assert.match(made.attachment("inputs.json"), /layer_overhead/);
  assert.match(textOf(review("brief:\n  scenario: ra")), FAILS);
});

test("a full closing has every input and limit", () => {
  const page = (closing) => front(`brief:\n  closing: ${closing}`) + scenario("", "use rtx-5090", ...WORK);
  const [short, full] = ["short", "full"].map((closing) => textOf(page(closing)).replaceAll("\n", " "));
  for (const part of [/overhead per layer/, /hidden size/, /compute_needed =/, /Compute, by the ceiling/]) {
    assert.doesNotMatch(short, part);
    assert.match(full, part);
  }
  assert.match(short, /memory_needed =/);
});

test("what a setting changed opens the brief, through the nearest descendant that shows a verdict", () => {
  const changed = textOf(memo(), "offer.context = 8Ki");
  assertOrder(changed, /Changed from the page as written: context 8,192\./, FITS, /We recommend/, FAILS);
  assertOrder(textOf(memo("brief:\n  scenario: offer"), "old.context = 8Ki"), FAILS, /We recommend/, FITS);
  assertOrder(textOf(memo(), "old.context = 8Ki", "new.context = 8Ki"), FITS, FAILS);
  assertOrder(textOf(review(), 'rc.device = "rtx-5090"'), /device NVIDIA RTX 5090/, FITS, /Five machines/);
  // A setting for all scenarios singles out none.
  assertOrder(textOf(memo("brief:\n  scenario: offer"), "context = 8Ki"), FITS, FAILS);
  assert.doesNotMatch(textOf(review(), "context = 8Ki"), /binding limit|nearest limit/);

  const leadOf = (...args) => JSON.parse(render(memo(), "json", { args }).stdout).lead;
  assert.equal(leadOf(), undefined);
  assert.equal(leadOf("--set", "offer.context = 8Ki").scenario, "new");
});

test("a setting for all scenarios keeps the lead among blocks that have no parent", () => {
  const blocks = ["m4-10c", "rtx-3060"].map((device, i) => scenario(`s${i}`, `use ${device}`, ...WORK, "show verdict"));
  const { lead } = JSON.parse(render(blocks.join("\n"), "json", { args: ["--set", "context = 2Ki"] }).stdout);
  assert.equal(lead.scenario, "s0");
});

test("a change to a job opens the brief with the block that runs it", () => {
  const job = scenario("job", "bytes_per_step = 1 GB", "target = 10 steps/s");
  const page = [scenario("", "use rtx-3060", ...WORK, "show verdict"), job];
  page.push(scenario("bus", "bandwidth = 60 GB/s", "run job", "show verdict"));
  const { lead } = JSON.parse(render(page.join("\n"), "json", { args: ["--set", "job.target = 99 steps/s"] }).stdout);
  assert.deepEqual([lead.scenario, lead.tone], ["bus", "falls-short"]);
});

test("mistakes in the options are reported at their place, and another tool's mapping is left alone", () => {
  const messageOf = (yaml) => render(memo(yaml) + scenario("bare", "let a = 1"), "json").stderr;
  assert.match(messageOf("brief:\n  scenario: ofer"), /page.md:4:13: error: [^]*did you mean `offer`/);
  assert.match(messageOf("brief:\n  scenario: bare"), /page.md:4:13: error: .* says too little for a verdict/);
  assert.match(messageOf("brief:\n  closing: long"), /page.md:4:12: error: there is no closing "long"/);
  assert.match(messageOf("brief:\n  openning: false"), /page.md:4:3: warning: [^]*did you mean `opening`/);
  assert.equal(messageOf("brief:\n  client: Acme"), "");
  const live = render(
    `${memo("brief:\n  closing: none # tired\n  client: Acme")}${scenario("p from today", "show playground")}`,
    "html",
  );
  assert.match(live.stdout, /brief: \{opening: true, closing: none\}/);
  assert.doesNotMatch(live.stdout, /Acme|tired/);
});

test("the closing leaves out a formula that has a value only in a table's rows", () => {
  const lines = ["let longest = max_context", "let typical = median(longest over device in rtx-4090, rtx-5090)"];
  const text = textOf(`# Two cards\n\n${scenario("cards", ...WORK, ...lines)}\nTypically \`{= typical}\`.\n`);
  assert.match(text, /typical = median/);
  assert.doesNotMatch(text, /not set/);
});
