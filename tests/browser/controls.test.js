// Controls that do not stick, buttons that set them, links that bring them, and an effect that stays in sight.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { scenario } from "../cli/harness.js";
import { assertAccessible, buildSite, closeBrowser, PHONE } from "./harness.js";
import { button, control, field, rested, slider, type, value, withLive, words } from "./reader.js";

after(closeBrowser);

const filler = "Some text that stands in the way.\n\n".repeat(40);
const site = buildSite({
  "content/index.md": `# Two panels

${scenario(
  "other",
  "params = 8B slider 1B .. 70B",
  "weight_bits = 8 bit",
  "show line weights over params from 1B to 70B",
)}
That is \`{= weights}\`.

${filler}
${scenario(
  "pick",
  "use m4-max-40c choice rtx-4090",
  "use llama-3.1-8b choice llama-3.1-70b",
  'quant = "Q4_K_M"',
  "memory slider 4 GiB .. 512 GiB log",
  "context = 8192 slider 1Ki .. 128Ki log",
  "prompt = 100 slider 10 .. 1000",
  "reply = 100 slider 10 .. 1000",
  "target = 5 tok/s slider 1 tok/s .. 50 tok/s",
  'batch = 1 slider 1 .. 8 under "More"',
  "show verdict",
  "show table fits over model in llama-3.1-8b, llama-3.1-70b",
)}
It has \`{= memory}\`.

${filler}
${scenario("far from pick", "show table kv_cache in GiB")}
${scenario("bare", "use rtx-3060", "use llama-3.1-8b", 'quant = "F16"', "context = 1Ki", "show verdict")}`,
  "content/advice.md": [
    "# Advice\n",
    scenario("chat", "use llama-3.1-8b", 'quant = "Q8_0" choice "Q6_K"', "context = 4096"),
    scenario("speech", "use whisper-large-v3"),
    scenario("both", "use m4-10c", "run chat, speech", "show verdict"),
    scenario("loose", "use m4-10c", "use qwen3-14b", 'quant = "Q4_K_M"', "target = 20 tok/s", "show verdict"),
    scenario("split from loose", "use rtx-4060", "context = 8Ki", "gpu_layers = 4", "show verdict"),
  ].join("\n"),
  "content/above.md":
    `# Above\n\nTwice that is \`{= 2 × sum.one}\`.\n\n${filler}` +
    `${scenario("sum", "let one = 1 slider 1 .. 5", "let other = 7")}
The other is \`{= other}\`.\n`,
});
const PAGE = site.url("index.html");
const verdict = async (page) => words(await page.locator(".verdict > p").first().textContent());
const changed = (page) => page.$$eval("[data-changed] [name]", (fields) => fields.map(({ name }) => name));

test("a device brings its own figures, and a change is marked and undone alone", () =>
  withLive(PAGE, async (page) => {
    await field(page, "pick.model").selectOption("llama-3.1-70b");
    await type(page, "pick.context", "4,096");
    await button(page, "64 GiB").click();
    assert.match(await verdict(page), /^Llama 3.1 70B fits on Apple M4 Max.* with 64 GiB/);
    assert.match(words(await page.innerText(".view:has(td [data-set])")), /On Apple M4 Max.* with 64 GiB\./);
    assert.deepEqual(await changed(page), ["pick.model", "pick.memory", "pick.context"]);
    await assertAccessible(page);

    await field(page, "pick.device").selectOption("rtx-4090");
    assert.equal(await field(page, "pick.memory").inputValue(), "24 GiB");
    assert.match(await verdict(page), /^Llama 3.1 70B does not fit on NVIDIA RTX 4090/);
    await button(page, "Undo: Model").click();
    assert.deepEqual(await changed(page), ["pick.device", "pick.context"]);
    assert.equal(await page.evaluate(() => document.activeElement.name), "pick.model");

    // The card's own size is no change, however it is typed.
    await type(page, "pick.memory", "24 GB");
    assert.equal(await field(page, "pick.memory").inputValue(), "24 GiB");
    assert.equal(new URL(page.url()).search, "?pick.context=4096&pick.device=rtx-4090");
    await button(page, "Llama 3.1 70B").click();
    assert.equal(await field(page, "pick.model").inputValue(), "llama-3.1-70b");
  }));

test("a remedy sets what the page has no control for, and that can be undone", () =>
  withLive(`${PAGE}?pick.device=rtx-4090&pick.memory=16 GiB&pick.context=128Ki`, async (page) => {
    assert.match(await verdict(page), /does not fit/);
    await page.getByRole("button", { name: /^Keep the cache as Q8_0/ }).press("Enter");
    assert.match(await verdict(page), /fits/);
    assert.ok(await page.evaluate(() => document.activeElement.matches(".view:has(.verdict.holds)")));
    await page.reload();
    await rested(page);
    assert.match(await field(page, "pick.kv_quant").inputValue(), /^Q8_0/);
    await assertAccessible(page);
    await control(page, "pick.kv_quant").getByRole("button").click();
    assert.match(await verdict(page), /does not fit/);
    assert.equal(await field(page, "pick.kv_quant").count(), 0);

    // A block without controls gains a panel for as long as it needs one.
    await page.locator('[data-block="3"] .verdict button').first().press("Enter");
    assert.ok(await page.evaluate(() => document.activeElement.matches('[data-block="3"] .view:has(.verdict.holds)')));
    await page.click('[data-block="3"] [data-action=reset]');
    assert.equal(await page.locator('[data-block="3"] > *').count(), 1);
    assert.ok(await page.isVisible('[data-block="3"] .verdict.falls-short'));
  }));

test("every remedy works when pressed: for a job, without a context, and with offload", () =>
  withLive(site.url("advice.html"), async (page) => {
    for (const block of [2, 3, 4]) {
      const remedies = page.locator(`[data-block="${block}"] .verdict li button`);
      const texts = await remedies.allInnerTexts();
      assert.ok(texts.length >= 2, texts.join());
      for (const [index, text] of texts.entries()) {
        await remedies.nth(index).press("Enter");
        await rested(page);
        assert.ok(await page.isVisible(`[data-block="${block}"] .verdict.holds`), text);
        await page.reload();
        await rested(page);
        assert.ok(await page.isVisible(`[data-block="${block}"] .verdict.holds`), `after a reload: ${text}`);
        await page.locator("[data-action=reset]:visible").evaluateAll((all) => all.forEach((reset) => reset.click()));
        await rested(page);
        assert.deepEqual(await remedies.allInnerTexts(), texts);
      }
    }
  }));

test("a link opens at what it changed and says so, and Reset keeps to its panel", () =>
  withLive(
    `${PAGE}?pick.batch=2&utm.source=mail`,
    async (page) => {
      const notices = page.locator(".controls .notice:visible");
      assert.match(await notices.innerText(), /link changed/);
      for (const part of [notices, field(page, "pick.batch")]) {
        const { y, height } = await part.boundingBox();
        assert.ok(y > 0 && y + height < PHONE.height);
      }
      await type(page, "other.params", "30");
      await page.locator(".controls:has([name='pick.batch']) [data-action=reset]").click();
      assert.equal(new URL(page.url()).search, "?utm.source=mail&other.params=30B");
      assert.equal(await value(page, 0), "30 GB");
      assert.equal(await notices.count(), 0);
    },
    { viewport: PHONE },
  ));

// Runs in the page: whether the middle of the element can be seen.
function isInSight(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return Boolean(element.closest("div")?.contains(document.elementFromPoint(x + width / 2, y + height / 2)));
}

test("on a small screen, each slider and its effect are in sight together", () =>
  withLive(
    PAGE,
    async (page) => {
      let strips = 0;
      for (const key of ["other.params", "pick.memory", "pick.context", "pick.target"]) {
        for (const block of ["start", "end"]) {
          await control(page, key).evaluate((each, where) => each.scrollIntoView({ block: where }), block);
          await slider(page, key).press(block === "end" ? "End" : "Home");
          await rested(page);
          assert.ok(await slider(page, key).evaluate(isInSight), `${key} is covered`);
          const own = page.locator(key === "other.params" ? ".view svg:visible" : ".verdict > p").first();
          if (await page.isVisible(".answer")) {
            strips++;
            const copy = page.locator(key === "other.params" ? ".answer svg:visible" : ".answer > p");
            assert.equal(await copy.textContent(), await own.textContent());
            assert.ok(await copy.evaluate(isInSight));
          } else {
            assert.ok(await own.evaluate(isInSight), `the effect of ${key} is off the screen`);
          }
        }
      }
      assert.ok(strips >= 4);
      await assertAccessible(page);
      await page.evaluate(() => scrollBy(0, 2000));
      await page.waitForSelector(".answer", { state: "hidden" });

      // The sentence below this panel is in sight, but the one that changes is far above.
      await page.goto(site.url("above.html"));
      await rested(page);
      await slider(page, "sum.one").press("End");
      await rested(page);
      assert.equal(await page.innerText(".answer:visible"), "Twice that is 10.");
    },
    { viewport: { width: 360, height: 560 } },
  ));

test("what is on screen is computed first, and what a change cannot reach not at all", () =>
  withLive(PAGE, async (page) => {
    await page.addInitScript(() =>
      document.addEventListener("headroom-live", ({ detail }) =>
        detail.on("block", (block) => window.filled?.push(block.dataset.block)),
      ),
    );
    await page.reload();
    await rested(page);
    const atOnce = await slider(page, "pick.context").evaluate((range) => {
      window.filled = [];
      range.value = range.max;
      range.dispatchEvent(new Event("input", { bubbles: true }));
      return [...window.filled];
    });
    assert.deepEqual(atOnce, ["1"]);
    await rested(page);
    assert.deepEqual(await page.evaluate(() => window.filled), ["1", "2"]);
    // 128 KiB a token, for 128Ki tokens.
    assert.match(words(await page.innerText('[data-block="2"]')), /16 GiB/);
  }));
