// Uses the built editor in Chromium: from a preset, through an edit, a drop and a reload, to its downloads.
// hosts/web/chromium.cjs says how to run it. The page is one canvas, so controls are found by their places.

const assert = require("node:assert/strict");
const { readFile } = require("node:fs/promises");

const BLAST_TILE = [140, 345];
const COUNT_FIELD = [1150, 111];
const BACKDROP_BUTTON = [640, 410];
const DAY_BUTTON = [375, 54];

// Runs in the page.
async function dropGreenImage() {
  const context = new OffscreenCanvas(32, 18).getContext("2d");
  context.fillStyle = "#20e040";
  context.fillRect(0, 0, 32, 18);
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([await context.canvas.convertToBlob()], "meadow.png"));
  document.querySelector("canvas").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}

require("../../../hosts/web/chromium.cjs").inEachWay({ width: 1280, height: 720 }, async ({ way, page, until, fiery, green }) => {
  const text = () => page.evaluate(() => JSON.parse(sessionStorage["emberlight-editor"] ?? "{}").text ?? "");
  const frames = async (count) => {
    while (count-- > 0) await page.evaluate(() => new Promise(requestAnimationFrame));
  };
  const click = async (place) => {
    await frames(6);
    await page.mouse.click(...place);
    await frames(3);
  };
  const download = async (key) => {
    const [file] = await Promise.all([page.waitForEvent("download"), page.keyboard.press(key)]);
    return [file.suggestedFilename(), await readFile(await file.path())];
  };

  await until("the gallery plays", async () => (await fiery()) > 500);
  assert.ok(await page.evaluate((kind) => !!document.querySelector("canvas").getContext(kind), way.toLowerCase()));
  await click(BLAST_TILE);
  await until("a preset is open", async () => (await text()).includes("[[effects.blast]] # Flash\ncount = 8\n"));

  await click(COUNT_FIELD);
  await page.keyboard.type("12");
  await frames(3);
  await page.keyboard.press("Enter");
  await until("a number is typed", async () => (await text()).includes("# Flash\ncount = 12\n"));

  await page.evaluate(dropGreenImage);
  await frames(6);
  await click(BACKDROP_BUTTON);
  await until("an image is dropped", async () => (await text()).includes('backdrop = "meadow.png"'));
  const unsaved = await text();

  await page.reload();
  await page.waitForSelector("#status", { state: "detached" });
  await click(DAY_BUTTON);
  await until("the work is back after a reload, with its image", async () => (await green()) > 100_000);

  const [name, scene] = await download("Control+s");
  assert.deepEqual([name, scene.toString()], ["blast.toml", unsaved]);

  await page.keyboard.press("Control+e");
  await frames(6);
  const [archiveName, archive] = await download("Enter");
  assert.equal(archiveName, "blast.zip");
  for (const part of ["blast.png", "IHDR", "blast.json", "spriteSourceSize"]) assert.ok(archive.includes(part), part);
  await until("the scene and a sheet are downloaded", async () => archive.length > 100_000);
});
