import assert from "node:assert/strict";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { gapsInScripts } from "./compatibility/scripts.js";
import { gapsInStyles } from "./compatibility/styles.js";
import { OLDEST } from "./compatibility/support.js";

const ROOT = fileURLToPath(new URL("../../", import.meta.url));
const BROWSER = "src/paperfleet/browser";

/** A page works as well without these. */
const ONLY_POLISH = [
  "cursor",
  "forced-color-adjust",
  "resize",
  "scrollbar-width",
  "text-size-adjust",
  "text-wrap",
  "-webkit-tap-highlight-color",
].map((property) => `css.properties.${property}`);

/** A file that asks `"share" in navigator` may use it. These files make sure in other ways. */
const GUARDED = {
  "js/league/replay.js": [
    "api.Document.fullscreenEnabled",
    "api.Document.fullscreenElement",
    "api.Document.exitFullscreen",
    "api.Element.requestFullscreen",
  ],
  "js/alerts/offer.js": ["api.ServiceWorkerRegistration.getNotifications", "api.Notification"],
  "js/alerts/push-worker.js": ["api.Notification"],
  "js/alerts/subscription.js": ["api.Notification", "api.PushManager", "api.PushSubscription"],
  "js/lib/language-news.js": ["api.ServiceWorkerRegistration.pushManager", "api.PushManager"],
  "js/peers/host.js": ["api.Navigator.wakeLock", "api.WakeLock", "api.WakeLockSentinel"],
  "js/rooms/sounds.js": [
    "api.Navigator.userActivation",
    "api.UserActivation",
    "api.Navigator.vibrate",
  ],
  "js/widgets/zoom.js": ["api.TouchEvent", "api.Touch"],
};

const read = (path) => readFileSync(path, "utf8");
const filesIn = (folder, ending) =>
  readdirSync(join(ROOT, folder), { recursive: true })
    .filter((name) => name.endsWith(ending))
    .map((name) => join(ROOT, folder, name));

function complaints(gaps) {
  return gaps.flatMap(({ path, line, key, lacking }) => {
    const file = relative(join(ROOT, BROWSER, "static"), path);
    if (read(path).includes(`"${key.split(".").at(-1)}" in `)) return [];
    const excused = [...ONLY_POLISH, ...(GUARDED[file] ?? [])];
    if (excused.some((each) => `${key}.`.startsWith(`${each}.`))) return [];
    return `${file}:${line}: ${key} is not in ${lacking.join(" or ")}`;
  });
}

test("the scripts run in the oldest browsers", () => {
  assert.deepEqual(complaints(gapsInScripts(filesIn(BROWSER, ".js"))), []);
});

test("the styles work in the oldest browsers", () => {
  const gaps = filesIn(BROWSER, ".css").flatMap((path) =>
    gapsInStyles(read(path)).map((gap) => ({ path, ...gap })),
  );
  assert.deepEqual(complaints(gaps), []);
});

test("the docs and pages name the versions that are checked, and no others", () => {
  const [pages, engine] = [OLDEST.pages, OLDEST.engine].map(
    ({ Safari, Chrome, Firefox }) => `Safari ${Safari}, Chrome ${Chrome} or Firefox ${Firefox}`,
  );
  const texts = [join(ROOT, "README.md"), ...filesIn("docs", ".md"), ...filesIn(BROWSER, ".html")];
  for (const path of texts) {
    const rest = read(path).replaceAll(pages, "").replaceAll(engine, "");
    assert.equal(rest.match(/(Safari|Chrome|Firefox) \d+/)?.[0], undefined, path);
  }
  const manual = read(join(ROOT, "docs/browsers.md"));
  assert.ok(manual.includes(`pages | ${pages} |`) && manual.includes(`no signal | ${engine} |`));
});

test("the engine's versions were found for the Pyodide that is pinned", () => {
  const pinned = read(join(ROOT, "src/paperfleet/site/fetching.py")).match(/"pyodide@(.+)"/)[1];
  assert.equal(OLDEST.pyodide, pinned, "See docs/browsers.md, then edit package.json.");
});

/** @param {[string, string?][]} cases a line, and the end of the key that it must be caught for */
function assertCaught(cases, findGaps) {
  const gaps = findGaps(cases.map(([line]) => line).join("\n"));
  cases.forEach(([text, ending], index) => {
    const keys = gaps.filter(({ line }) => line === index + 1).map(({ key }) => key);
    assert.ok(ending ? keys.some((key) => key.endsWith(ending)) : !keys.length, `${text} ${keys}`);
  });
}

test("scripts that are too new are caught, and look-alikes are not", (context) => {
  const folder = mkdtempSync(join(tmpdir(), "compatibility-"));
  context.after(() => rmSync(folder, { recursive: true }));
  const cases = [
    ["/(?<=a)b/.test('ab');", "lookbehind_assertion"],
    ["new RegExp('(?<!a)b');", "lookbehind_assertion"],
    ["[2, 1].toSorted();", "Array.toSorted"],
    ["[2, 1].with(0, 3);", "Array.with"],
    ["new Uint8Array(2).toReversed();", "TypedArray.toReversed"],
    ["JSON.parse('[]').toSorted();", "Array.toSorted"],
    ["Object.groupBy([], String);", "Object.groupBy"],
    ["new Set().union(new Set());", "Set.union"],
    ["new Map().keys().map(String);", "Iterator.map"],
    ["class Late { static {} }", "initialization_blocks"],
    ["URL.canParse('a');", "canParse_static"],
    ["document.body.showPopover();", "showPopover"],
    ["new CompressionStream('gzip');", "CompressionStream"],
    ["requestIdleCallback(() => {});", "requestIdleCallback"],
    ["/(?<name>a)/.test([1].map(String).at(-1));"],
    ["({ with() {} }).with();"],
  ];
  assertCaught(cases, (source) => {
    writeFileSync(join(folder, "sample.js"), source);
    return gapsInScripts([join(folder, "sample.js")]);
  });
});

test("styles that are too new are caught, unless they have a fallback", () => {
  const cases = [
    ["a { height: 100dvh }", "units_dynamic"],
    ["a { height: 100dvh; height: 100vh }", "units_dynamic"],
    ["a { --tall: 100vh; --tall: 100dvh }", "units_dynamic"],
    ["a { height: 100vh; height: calc(100dvh - var(--bar)) }", "units_dynamic"],
    ["a { color: color-mix(in srgb, red, blue) }", "color-mix"],
    ["a { grid-template-rows: subgrid }", "subgrid"],
    ["a { user-select: none }", "user-select"],
    ["a { & b { color: red } }", "nesting"],
    ["a:user-invalid { color: red }", "user-invalid"],
    ["@media (width < 30rem) { a { color: red } }", "range_syntax"],
    ["@starting-style { a { color: red } }", "starting-style"],
    ["a { height: 100vh; height: 100dvh }"],
    ["@supports (height: 1dvh) { a { --tall: 100dvh } }"],
    ["a { -webkit-user-select: none; user-select: none }"],
    ["a:has(b) { width: 5cqw }"],
  ];
  assertCaught(cases, gapsInStyles);
});
