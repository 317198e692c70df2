export type Props = Record<string, unknown>;

/** What an element takes, by the names of its wrapper's props. */
export interface PropNames {
  readonly attributes: Record<string, string>;
  /** Attributes that are colours. `0x102030` would be another colour as the text of its number. */
  readonly colors: readonly string[];
  /** Properties that have no attribute. */
  readonly properties: readonly string[];
  readonly events: Record<string, string>;
}

/** A value in a form that React writes as an attribute, if it has one. React would leave `false` out. */
function asAttribute(value: unknown): string | number | true | undefined {
  if (typeof value === 'string' || typeof value === 'number' || value === true) return value;
  if (value === false || value instanceof URL) return String(value);
  const isVector = Array.isArray(value) && value.length > 0 && value.every((item) => typeof item === 'number');
  return isVector ? value.join(' ') : undefined;
}

/** Parts props into those that React renders, on a server too, and those that only a live element can take. */
export function sortProps(props: Props, names: PropNames): { rendered: Props; assigned: Props } {
  const rendered: Props = {};
  const assigned: Props = {};
  for (const [name, value] of Object.entries(props)) {
    if (value == null) continue;
    const written = asAttribute(value);
    if (Object.hasOwn(names.attributes, name)) {
      if (written === undefined || (names.colors.includes(name) && typeof value === 'number')) assigned[name] = value;
      else rendered[names.attributes[name]] = written;
    } else if (names.properties.includes(name)) assigned[name] = value;
    else if (name in names.events) rendered[name] = value || undefined;
    // The rest are HTML's own or, on a tag that has `params`, those.
    else if (names.properties.includes('params') && !['hidden', 'children'].includes(name))
      rendered[name] = written ?? value;
    else rendered[name] = value;
  }
  return { rendered, assigned };
}
