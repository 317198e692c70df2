declare module '*/simplify.worker.js?source' {
  const script: string;
  export default script;
}
