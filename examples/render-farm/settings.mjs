import { resolve } from 'node:path';

const {
  REDIS_URL = 'redis://127.0.0.1:6379',
  SHARED = resolve(import.meta.dirname, 'data'),
  LOCK_SECONDS = 30,
} = process.env;

export const QUEUE = 'renders';
export const connection = { url: REDIS_URL };

/** A worker that has not renewed its lock for this long is taken for dead, and its job goes to another. */
export const LOCK_MS = LOCK_SECONDS * 1000;

/** Jobs name files from the shared folder, so that each machine may mount it where it likes. */
export const shared = (...path) => resolve(SHARED, ...path);
