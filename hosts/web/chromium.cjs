// Opens a built page in Chromium, by WebGL2 and then by WebGPU, for a check that is run as
// `node CHECK CHROMIUM SITE` with playwright-core on NODE_PATH. Screenshots are left in SITE.

const { readFile } = require("node:fs/promises");
const { createServer } = require("node:http");
const path = require("node:path");
const { chromium } = require("playwright-core");

const [executablePath, site] = process.argv.slice(2);
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };
const PATIENCE_MS = 180_000;
// Software drivers, so that no GPU is needed. Without its flags, WebGPU has no adapter.
const COMMON = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"];
const WAYS = {
  WebGL2: [],
  WebGPU: ["--enable-unsafe-webgpu", "--enable-features=Vulkan", "--use-vulkan=swiftshader", "--use-webgpu-adapter=swiftshader"],
};

// Runs in the page. It counts the bright pixels in which one channel, 0 for red or 1 for green, far outweighs blue.
async function countPixels([png, channel]) {
  const image = await createImageBitmap(new Blob([new Uint8Array(png)]));
  const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
  context.drawImage(image, 0, 0);
  const { data } = context.getImageData(0, 0, image.width, image.height);
  const outweighs = (i) => data[i + channel] > data[i + 2] + 60 && data[i + channel] >= data[i + 1 - channel];
  return data.filter((_, i) => i % 4 === 0 && data[i + channel] > 200 && outweighs(i)).length;
}

async function visit(way, url, viewport, check) {
  const browser = await chromium.launch({ executablePath, args: [...COMMON, ...WAYS[way]] });
  try {
    const page = await browser.newPage({ viewport });
    page.setDefaultTimeout(PATIENCE_MS);
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (line) => {
      // WebGPU reports a validation error as a warning.
      if (line.type() === "error" || /invalid|while /i.test(line.text())) faults.push(line.text());
    });
    const count = async (channel) => {
      const png = await page.screenshot({ path: path.join(site, `${way}.png`) });
      return page.evaluate(countPixels, [[...png], channel]);
    };
    const until = async (what, isSo) => {
      for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await page.waitForTimeout(200)) {
        const outcome = await isSo();
        if (faults.length > 0) throw new Error(`${way}: ${faults.join("\n")}`);
        if (outcome) return console.log(`${way}: ${what}`);
      }
      throw new Error(`${way}: it never came about that ${what}`);
    };
    await page.goto(url);
    await check({ way, page, until, fiery: () => count(0), green: () => count(1) });
  } finally {
    await browser.close();
  }
}

exports.inEachWay = (viewport, check) => {
  const server = createServer(async ({ url }, response) => {
    const body = await readFile(path.join(site, path.basename(url))).catch(() => null);
    response.writeHead(body ? 200 : 404, { "content-type": TYPES[path.extname(url)] ?? "text/plain" }).end(body);
  });
  server.listen(0, "127.0.0.1", async () => {
    for (const way in WAYS) await visit(way, `http://127.0.0.1:${server.address().port}/index.html`, viewport, check);
    server.close();
  });
};
