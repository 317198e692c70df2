// What sibling packages get: the public entry, and more.
export * from './public.js';

export { RECORD_PARSERS } from './options/settings.js';
export { handleSink, privateRoot } from './sinks/file.js';
