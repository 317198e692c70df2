/** A page that shows a model. `path` is percent-encoded, so it holds no markup. */
export const modelPage = (path: string): string => `<!doctype html>
<script type="module" src="/dist/cdn/renderwright.js"></script>
<rw-viewport src="${path}" autoplay style="position: fixed; inset: 0; width: 100%; height: 100%"></rw-viewport>`;

/**
 * Makes each inline module say when it has run to its end. The `load` event does not wait for one that awaits,
 * and a recording that began then would lack whatever the rest of it sets up.
 */
export function markModules(page: Buffer): Buffer {
  const marked = page
    .toString('latin1') // This keeps every byte, whatever the page's encoding.
    .replace(/(<script\b[^>]*>)(.*?)(?=<\/script)/gis, (script, tag: string, code: string) =>
      /\stype\s*=\s*["']?module/i.test(tag) && !/\ssrc\s*=/i.test(tag)
        ? `${tag.slice(0, -1)} data-marked>${code}\n;globalThis.renderwrightCli.modulesRun++;`
        : script,
    );
  return Buffer.from(marked, 'latin1');
}
