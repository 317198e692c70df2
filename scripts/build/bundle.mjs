import { rollup } from 'rollup';

/** Writes one of the builds of rollup.config.mjs. Its warnings are about other people's code. */
export async function bundle({ output, ...options }) {
  await (await rollup({ ...options, logLevel: 'silent' })).write(output);
}
