/** A worker or worklet of the SDK's. */
export interface WorkerScript {
  /** Its name in `dist/cdn/`. */
  readonly file: string;
  readonly text: string;
  /** Where that file is, which only the script-tag build knows. */
  readonly url?: string;
}

interface ScriptPolicy {
  createScriptURL(url: string): string;
}

declare const trustedTypes: { createPolicy(name: string, rules: ScriptPolicy): ScriptPolicy } | undefined;

let folder: URL | null | undefined;
let policy: ScriptPolicy | undefined;
const blobUrls = /* @__PURE__ */ new WeakMap<WorkerScript, string>();

/**
 * Names the folder of your site that holds the `*.worker.js` files of `dist/cdn/`, for a policy that refuses workers
 * from Blobs. Null keeps all work on the main thread, and undefined is the default.
 */
export function setWorkerFolder(url: string | URL | null | undefined): void {
  folder = url == null ? url : new URL(String(url).replace(/\/?$/, '/'), globalThis.document?.baseURI ?? location.href);
}

/** A file where the page's origin has one, since any policy allows that. Browsers start none from another origin. */
export function urlOfScript(script: WorkerScript): string {
  if (folder) return new URL(script.file, folder).href;
  if (script.url?.startsWith(`${origin}/`)) return script.url;
  if (!blobUrls.has(script))
    blobUrls.set(script, URL.createObjectURL(new Blob([script.text], { type: 'text/javascript' })));
  return blobUrls.get(script)!;
}

function trusted(url: string): string {
  if (typeof trustedTypes === 'undefined') return url;
  policy ??= trustedTypes.createPolicy('renderwright', { createScriptURL: (own) => own });
  return policy.createScriptURL(url);
}

/** Undefined if workers are off or the page's policy refuses at once. `failed` hears of a later refusal or error. */
export function startWorker(script: WorkerScript, name: string, failed: () => void): Worker | undefined {
  if (folder === null) return undefined;
  try {
    const worker = new Worker(trusted(urlOfScript(script)), { name });
    worker.onerror = (event) => {
      event.preventDefault();
      failed();
    };
    return worker;
  } catch {
    return undefined;
  }
}
