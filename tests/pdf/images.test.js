// Images are checked by the colours that poppler paints.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import zlib from "node:zlib";
import { render } from "../cli/harness.js";
import { brief, tool } from "./inspect.js";

const [RED, BLUE, WHITE, GREY, BLACK] = [
  [200, 40, 40],
  [20, 80, 220],
  [255, 255, 255],
  [128, 128, 128],
  [0, 0, 0],
];
const SIDE = 32;

function chunk(name, data) {
  const body = Buffer.concat([Buffer.from(name), Buffer.from(data)]);
  const framed = Buffer.concat([Buffer.alloc(4), body, Buffer.alloc(4)]);
  framed.writeUInt32BE(data.length);
  // A gzip file ends with the same checksum, and then the size.
  const packed = zlib.gzipSync(body);
  framed.writeUInt32BE(packed.readUInt32LE(packed.length - 8), 4 + body.length);
  return framed;
}

// A square whose top left quarter has the samples `corner`, and whose other pixels have `rest`.
function png(type, depth, corner, rest, chunks = {}, declaredSide = SIDE) {
  const rows = Array.from({ length: SIDE }, (_, y) => {
    const samples = Array.from({ length: SIDE }, (_, x) => (x < SIDE / 2 && y < SIDE / 2 ? corner : rest)).flat();
    const bits = samples.map((sample) => sample.toString(2).padStart(depth, "0")).join("");
    return [0, ...bits.match(/.{8}/g).map((byte) => parseInt(byte, 2))];
  });
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, depth, type, 0, 0, 0]);
  for (const at of [0, 4]) header.writeUInt32BE(declaredSide, at);
  const all = { IHDR: header, ...chunks, IDAT: zlib.deflateSync(Buffer.from(rows.flat())), IEND: [] };
  return Buffer.concat([
    Buffer.from("\x89PNG\r\n\x1a\n", "latin1"),
    ...Object.entries(all).map((entry) => chunk(...entry)),
  ]);
}

const PLAIN = png(2, 8, RED, BLUE);
// The same picture, with the inverted inks that Adobe's programs write.
const CMYK = fs.readFileSync(new URL("cmyk.jpg", import.meta.url));

// Sets the images one below the other, each between two words, and gives the colours of each one's four quarters.
function quartersOf(images) {
  const text = images.map((_, index) => `a${index} ![](${index}.png) z${index}`).join("\n\n");
  const made = brief(text, { files: Object.fromEntries(images.map((image, index) => [`${index}.png`, image])) });
  assert.equal(made.stderr, "");
  const colors = made.colors();
  const quarters = images.map((_, index) => {
    const [before, after] = [made.word(`a${index}`), made.word(`z${index}`)];
    const [x, y] = [(before.right + after.left) / 2, before.bottom - 2 - (SIDE * 0.75) / 2];
    return [
      [-6, -6],
      [6, -6],
      [-6, 6],
      [6, 6],
    ].map(([right, down]) => colors(x + right, y + down));
  });
  return { made, quarters };
}

function assertColors(found, wanted, tolerance, what) {
  assert.ok(
    found.flat().every((level, index) => Math.abs(level - wanted.flat()[index]) <= tolerance),
    `${what}: ${found.join(" ")}`,
  );
}

// Poppler's own JPEG of the plain picture.
function jpeg(...format) {
  const made = brief("![](a.png) a", { files: { "a.png": PLAIN } });
  const { left, bottom } = made.word("a");
  const [x, y] = [left - 2.7 - SIDE * 0.75, bottom - 2.2 - SIDE * 0.75].map((points) => `${Math.round(points / 0.75)}`);
  return tool("pdftoppm", ...format, "-r", "96", "-x", x, "-y", y, "-W", `${SIDE}`, "-H", `${SIDE}`, made.file);
}

test("every kind of PNG has its colours", () => {
  const deep = (color) => color.map((level) => level * 257);
  const PLTE = [...RED, ...BLUE];
  const cases = {
    rgb: [PLAIN, RED, BLUE],
    rgba: [png(6, 8, [0, 0, 0, 127], [...BLUE, 255]), GREY, BLUE],
    "16-bit rgb": [png(2, 16, deep(RED), deep(BLUE)), RED, BLUE],
    "16-bit rgba": [png(6, 16, deep([...RED, 0]), deep([...BLUE, 255])), WHITE, BLUE],
    "16-bit grey": [png(0, 16, deep([128]), [0]), GREY, BLACK],
    "1-bit grey": [png(0, 1, [1], [0]), WHITE, BLACK],
    "grey with alpha": [png(4, 8, [0, 0], [128, 255]), WHITE, GREY],
    "grey with tRNS": [png(0, 8, [7], [128], { tRNS: [0, 7] }), WHITE, GREY],
    "rgb with tRNS": [png(2, 8, RED, BLUE, { tRNS: RED.flatMap((level) => [0, level]) }), WHITE, BLUE],
    palette: [png(3, 8, [0], [1], { PLTE }), RED, BLUE],
    "4-bit palette with tRNS": [png(3, 4, [0], [1], { PLTE, tRNS: [0] }), WHITE, BLUE],
  };
  const { quarters } = quartersOf(Object.values(cases).map(([image]) => image));
  Object.entries(cases).forEach(([name, [, corner, rest]], index) =>
    assertColors(quarters[index], [corner, rest, rest, rest], 2, name),
  );
});

test("baseline, progressive and CMYK JPEG files have their colours", () => {
  const { quarters } = quartersOf([jpeg("-jpeg"), jpeg("-jpeg", "-jpegopt", "progressive=y"), CMYK]);
  quarters.forEach((found, index) => assertColors(found, [RED, BLUE, BLUE, BLUE], index < 2 ? 12 : 70, index));
});

// The plain picture again. "clear" has no corner, and the second frame of "moving" is all black.
const sample = (name) => fs.readFileSync(new URL(`pictures/${name}`, import.meta.url));

test("GIF and WebP files have their colours, and an animation shows its first frame", () => {
  const cases = { "plain.gif": RED, "interlaced.gif": RED, "clear.gif": WHITE, "moving.gif": RED };
  Object.assign(cases, { "lossy.webp": RED, "clear.webp": WHITE, "moving.webp": RED });
  const { quarters } = quartersOf(Object.keys(cases).map(sample));
  Object.entries(cases).forEach(([name, corner], index) =>
    assertColors(quarters[index], [corner, BLUE, BLUE, BLUE], name === "lossy.webp" ? 12 : 2, name),
  );
});

test("a photograph is turned as its camera says, and the camera's notes are left out", () => {
  const upright = jpeg("-jpeg");
  const turned = (orientation) => {
    const entry = `\x01\x12\0\x03\0\0\0\x01\0${String.fromCharCode(orientation)}\0\0`;
    const exif = `Exif\0\0MM\0*\0\0\0\x08\0\x01${entry}\0\0\0\0taken at home`;
    return Buffer.concat([
      upright.subarray(0, 2),
      Buffer.from([0xff, 0xe1, 0, exif.length + 2]),
      Buffer.from(exif, "latin1"),
      upright.subarray(2),
    ]);
  };
  // Where Exif's orientations 1 to 8 put the first stored pixel: top left, top right, bottom left or bottom right.
  const corners = [0, 1, 3, 2, 0, 1, 3, 2];
  const { made, quarters } = quartersOf(corners.map((_, index) => turned(index + 1)));
  assert.deepEqual(
    quarters.map((colors) => colors.findIndex(([red]) => red > 150)),
    corners,
  );
  assert.ok(!fs.readFileSync(made.file).includes("taken at home"));
});

test("an image is stored once, and has its description", () => {
  const { all } = brief("![one](a.png) ![two](b.png)", { files: { "a.png": PLAIN, "b.png": PLAIN } }).objects;
  assert.equal(all.filter((object) => object["/Subtype"] === "/Image").length, 1);
  assert.deepEqual(
    all.flatMap((object) => object["/Alt"] ?? []),
    ["u:one", "u:two"],
  );
});

test("an image that is cut short or too large is an error at its line", () => {
  const photograph = jpeg("-jpeg");
  const cases = [PLAIN, photograph, sample("plain.gif"), sample("lossy.webp")].flatMap((image) =>
    [14, 40, image.length - 30].map((size) => [image.subarray(0, size), /cut short/]),
  );
  const [wideGif, wideWebp] = [
    sample("plain.gif").fill(0xff, 6, 10),
    sample("moving.webp").fill(0x20, 24, 26).fill(0x20, 27, 29),
  ];
  const large = [png(2, 8, RED, BLUE, {}, 7100), wideGif, wideWebp].map((image) => [
    image,
    /limit of 50 million pixels/,
  ]);
  for (const [image, reason] of [...cases, ...large]) {
    const { status, stderr, bytes } = render("Text.\n\n![](a.png)\n", "pdf", { files: { "a.png": image } });
    assert.deepEqual([status, bytes.length], [1, 0]);
    assert.match(stderr, /^page.md:3:\d+: error: the (PNG|JPEG|GIF|WebP) image cannot be drawn/);
    assert.match(stderr, reason);
  }
});

test("another format, or a remote image, leaves a placeholder and a warning", () => {
  const made = brief("# T\n\n![A plan](a.avif)\n\n![](https://example.org/a.png)\n", { files: { "a.avif": "?" } });
  assert.deepEqual(made.lines, ["T", "[Image: A plan]", "[Image: https://example.org/a.png]"]);
  assert.match(
    made.stderr,
    new RegExp(
      "^page.md:3:1: warning: the image is not PNG, JPEG, SVG, WebP or GIF" +
        "[^]*^page.md:5:1: warning: the image is remote",
      "m",
    ),
  );
});

test("an embedded image takes its size from a height alone, too", () => {
  const gap = (size) => {
    const made = brief(`# T\n\nbefore <img src="a.png" ${size}> after\n`, { files: { "a.png": PLAIN } });
    return made.word("after").left - made.word("before").right;
  };
  assert.ok(gap('height="80"') > gap('height="10"') + 30);
});
