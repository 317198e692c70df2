import { join } from 'node:path';
import { prepare } from '../prepare.mjs';

prepare(import.meta.dirname);
const { startServer } = await import('./server.mjs');
const folder = process.env.DATA ?? join(import.meta.dirname, 'data');
const { origin } = await startServer({ folder, port: Number(process.env.PORT ?? 8200) });
console.log(`The page is at ${origin}/`);
