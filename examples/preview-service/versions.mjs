import { mkdir, readdir, readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

/** The finished renders, on disk: `7.mp4`, and `7.json`, which says what it is and what drew it. */
export class Versions {
  #last;

  static async open(folder) {
    await mkdir(folder, { recursive: true });
    const records = (await readdir(folder)).filter((name) => /^\d+\.json$/.test(name));
    const list = [];
    for (const name of records) list.push(JSON.parse(await readFile(join(folder, name), 'utf8')));
    return new Versions(folder, list);
  }

  constructor(folder, list) {
    this.folder = folder;
    this.list = list.sort((a, b) => a.number - b.number);
    this.#last = list.at(-1)?.number ?? 0;
  }

  /** Takes the file over. The record appears last and at one stroke, so a crash leaves no half of a version. */
  async add(file, facts) {
    const version = { number: ++this.#last, ...facts, made: new Date().toISOString() };
    const stem = join(this.folder, String(version.number));
    await rename(file, `${stem}.mp4`);
    await writeFile(`${stem}.part`, JSON.stringify(version), { flush: true });
    await rename(`${stem}.part`, `${stem}.json`);
    this.list.push(version);
    return version;
  }
}
