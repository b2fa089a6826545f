// Looks for an explosion in the built page. chromium.cjs says how to run it.

require("./chromium.cjs").inEachWay({ width: 1000, height: 600 }, async ({ way, page, until, fiery }) => {
  await until("an explosion is seen", async () => (await fiery()) > 2000 && (await page.textContent("output")).startsWith(way));
});
