import { asError } from './errors.js';

/** Awaits an `import()`, and says in words `what` could not be fetched. */
export const loadCode = <Module>(importing: Promise<Module>, what: string): Promise<Module> =>
  importing.catch((thrown: unknown) => {
    throw asError(thrown, 'load-failed', `Could not load ${what}`);
  });
