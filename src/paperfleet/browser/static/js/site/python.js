/** Starting Pyodide with this package in it, inside the worker. */

/**
 * What `site/edition.py` writes. Its paths start at the site's root.
 * @typedef {object} Description
 * @property {string} abi
 * @property {Record<string, string>} files
 */

/** A file of the engine is neither on this device nor within reach. */
export class DownloadError extends Error {}

const ENVIRONMENT = { PYTHONOPTIMIZE: "2", PYDANTIC_DISABLE_PLUGINS: "1" };
const OWN_PACK = "/tmp/paperfleet.zip";

/** @param {URL} url */
async function bytesAt(url) {
  try {
    const response = await fetch(url);
    if (response.ok) return new Uint8Array(await response.arrayBuffer());
  } catch {
    // As for a refusal.
  }
  throw new DownloadError(url.href);
}

/** @param {URL} url */
const moduleAt = (url) =>
  import(url.href).catch((error) => {
    throw error instanceof TypeError ? new DownloadError(url.href) : error;
  });

/**
 * When its WebAssembly fails to load, Pyodide only warns, twice, and then never answers.
 * @returns {Promise<never>}
 */
function wasmFailure() {
  const warn = console.warn;
  return new Promise((_, reject) => {
    console.warn = (cause, ...rest) => {
      warn(cause, ...rest);
      if (cause instanceof TypeError) reject(new DownloadError(cause.message));
      else if (cause instanceof Error) reject(cause);
    };
  });
}

/** @param {URL} root @param {string} descriptionPath */
export async function startPython(root, descriptionPath) {
  const description = new TextDecoder().decode(await bytesAt(new URL(descriptionPath, root)));
  const { abi, files } = /** @type {Description} */ (JSON.parse(description));
  const urlOf = (/** @type {string} */ name) => new URL(files[name], root);
  const [loader, glue, own] = await Promise.all([
    moduleAt(urlOf("pyodide.js")),
    moduleAt(urlOf("pyodide.asm.js")),
    bytesAt(urlOf("paperfleet.zip")),
    bytesAt(urlOf("stdlib.zip")), // Pyodide would carry on without it, and crash
  ]);
  const loading = loader.loadPyodide({
    indexURL: new URL(".", urlOf("pyodide.asm.wasm")).href,
    createPyodideModule: glue.default,
    stdLibURL: urlOf("stdlib.zip").href,
    lockFileContents: { info: { abi_version: abi }, packages: {} },
    env: { ...ENVIRONMENT, PYTHONPATH: OWN_PACK },
    fsInit: (/** @type {any} */ disk) => disk.writeFile(OWN_PACK, own),
  });
  const pyodide = await Promise.race([loading, wasmFailure()]);
  const engine = pyodide.pyimport("paperfleet.site.engine.main").Engine(description);

  /**
   * @param {import("./worker.js").Question} question
   * @param {Map<string, string> | undefined} entries
   * @returns {Promise<[number, string, Uint8Array<ArrayBuffer>, [string, string | undefined][]]>}
   *   the status, the media type, the content, and the changes to the entries
   */
  return async function answer({ method, path, token, content, language, guest }, entries) {
    const asker = JSON.stringify(guest) ?? "";
    for (;;) {
      const result = engine.answer(method, path, token, content, entries, language, asker);
      if (typeof result !== "string") {
        const converted = result.toJs();
        result.destroy();
        return converted;
      }
      const archive = `/tmp/${result}.zip`;
      pyodide.FS.writeFile(archive, await bytesAt(urlOf(`${result}.zip`)), { canOwn: true });
      engine.add_pack(result, archive);
    }
  };
}
