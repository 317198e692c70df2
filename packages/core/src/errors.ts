/** The one error class of the SDK: a stable `code`, and a sentence that names the cause and the remedy. */
export class RenderwrightError extends Error {
  override readonly name = 'RenderwrightError';

  constructor(
    readonly code: string,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** The words of anything that was thrown, as a sentence. */
export function messageOf(thrown: unknown): string {
  const message = (thrown instanceof Error ? thrown.message : String(thrown)).trim();
  return /[.!?]$/.test(message) ? message : `${message}.`;
}

/** Leaves our own errors as they are, and wraps any other as "`failure`: its message". */
export function asError(thrown: unknown, code: string, failure: string): RenderwrightError {
  if (thrown instanceof RenderwrightError) return thrown;
  return new RenderwrightError(code, `${failure}: ${messageOf(thrown)}`, { cause: thrown });
}
