// The JSON output has what its page of the manual promises.
import assert from "node:assert/strict";
import { test } from "node:test";
import { read, render, repository, scenario } from "./harness.js";

const scenariosOf = (text) => JSON.parse(render(text, "json").stdout).scenarios;
const MODEL = ["params = 8B", "weight_bits = 8 bit"];

test("a limit has the members that the manual lists, and its gap is a number or null", () => {
  const [{ limits }] = scenariosOf(scenario("", ...MODEL, "memory = 5 GB", "target = 10 tok/s"));
  const [, row] = read(repository, "docs/json.md").match(/^\| `limits` \|(.*)$/m);
  const promised = [...row.matchAll(/`(\w+)`/g)].map(([, name]) => name).filter((name) => name !== "null");
  assert.deepEqual(Object.keys(limits[0]).sort(), promised.sort());
  const gaps = Object.fromEntries(limits.map(({ label, gap }) => [label, gap]));
  assert.equal(gaps.Capacity, 8 / 5);
  assert.equal(gaps.Bandwidth, null);
});

test("a result that a table compares across blocks is among the results of each", () => {
  const blocks = [
    scenario("small", ...MODEL, "memory = 4 GB"),
    scenario("large from small", "memory = 16 GB", "show table memory_gap by scenario in small, large"),
  ];
  const gapOf = ({ results }) => results.find(({ name }) => name === "memory_gap")?.value;
  assert.deepEqual(scenariosOf(blocks.join("\n")).map(gapOf), [2, 0.5]);
});
