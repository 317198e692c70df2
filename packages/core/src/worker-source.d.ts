/** A worker as one script, which scripts/workers.mjs makes from the TypeScript file of the same name. */
declare module '*.worker.js?source' {
  const script: import('./workers.js').WorkerScript;
  export default script;
}
