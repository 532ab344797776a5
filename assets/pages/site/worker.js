// Starts Python in a Web Worker, and hands over to game/platforms/site.

const LIBRARIES = "/libraries";
const plainFetch = self.fetch.bind(self);
let fetched = 0;

/** Everything that the start fetches is counted, for the page's progress bar.
 * Pyodide is given the compiled standard library in place of its own. @type {typeof fetch} */
self.fetch = async (...request) => {
  if (`${request[0]}`.endsWith("/python_stdlib.zip")) return new Response((await unpacked("python.pack"))[0][1]);
  const response = await plainFetch(...request);
  if (!response.ok) throw new Error(`${response.url} answered ${response.status}`);
  const count = (/** @type {Uint8Array} */ bytes) => {
    fetched += bytes.length;
    postMessage({ progress: Math.min(1, fetched / BYTES) });
  };
  response
    .clone()
    .body?.pipeTo(new WritableStream({ write: count }))
    .catch(() => {});
  return response;
};

/** Return each file of a pack, as building/packing.py wrote them.
 * @param {string} name @returns {Promise<[string, Uint8Array<ArrayBuffer>][]>} */
async function unpacked(name) {
  const stream = (await fetch(name)).body?.pipeThrough(new DecompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  let end = bytes.indexOf(10) + 1;
  return JSON.parse(new TextDecoder().decode(bytes.subarray(0, end))).map(
    (/** @type {[string, number]} */ [path, size]) => {
      end += size;
      return [path, bytes.subarray(end - size, end)];
    },
  );
}

async function start() {
  const game = unpacked("game.pack");
  const { loadPyodide } = await import(`${new URL("pyodide.mjs", location.href)}`);
  const pyodide = await loadPyodide({ env: { PYTHONPATH: LIBRARIES, SIDESLIP_HOME: "/Sideslip" } });
  for (const [name, content] of await game) {
    const path = `${LIBRARIES}/${name}`;
    pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    pyodide.FS.writeFile(path, content, { canOwn: true });
  }
  self.fetch = plainFetch;
  await pyodide.runPythonAsync(`
    import gc, importlib
    gc.disable()  # until all is loaded
    importlib.invalidate_caches()
    await importlib.import_module("game.platforms.site.${self.name}_worker").start()
    gc.freeze()
    gc.enable()
  `);
  postMessage({ ready: true });
}

start().catch((error) => postMessage({ failed: `${error}` }));
