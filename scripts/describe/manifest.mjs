import { relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { create, ts as analyzerTs } from '@custom-elements-manifest/analyzer';
import ts from 'typescript';
import { root } from '../entries.mjs';

/** Members that are private, or are HTML's and Lit's own. */
const PLUMBING = /^#|^(styles|properties|shadowRootOptions|requestUpdate|(add|remove)EventListener)$/;

/** Where a source file is in the package. */
const builtPath = ({ fileName }) =>
  relative(root, fileName).replaceAll('\\', '/').replace('packages/', 'dist/').replace(/\.ts$/, '.js');
const fileOf = (type) => type.symbol.valueDeclaration.getSourceFile();
const lineage = (type) => (type ? [type, ...lineage(type.getBaseTypes()?.[0])] : []);
export const camelCase = (name) => name.replace(/-(.)/g, (_, letter) => letter.toUpperCase());

/** Our tags, from `HTMLElementTagNameMap`. Each has its class as a `type`, and as `built`. */
function findTags(checker) {
  const map = checker.getDeclaredTypeOfSymbol(
    checker.resolveName('HTMLElementTagNameMap', undefined, ts.SymbolFlags.Interface, false),
  );
  const ours = map.getProperties().filter(({ name }) => name.startsWith('rw-'));
  return Promise.all(
    ours.map(async (tag) => {
      const type = checker.getTypeOfSymbol(tag);
      const module = await import(new URL(builtPath(fileOf(type)), pathToFileURL(root)));
      return { tagName: tag.name, type, built: module[type.symbol.name] };
    }),
  );
}

/**
 * The analyzer's plug-in for `@setting`. A default may be any expression and a decorator any function, so attributes
 * and defaults are read from the built class, and their types and sentences from the compiler.
 */
function settingsPlugin(checker, tags) {
  const typeText = (type) => ({
    text: checker.typeToString(type, undefined, ts.TypeFormatFlags.NoTruncation),
  });
  const valueType = (symbol) => {
    const type = checker.getNonNullableType(checker.getTypeOfSymbol(symbol));
    const isChoice = type.isUnion() && type.types.every((each) => each.isStringLiteral());
    return isChoice ? { text: type.types.map(({ value }) => `'${value}'`).join(' | ') } : typeText(type);
  };
  const sentence = (symbol) => symbol && ts.displayPartsToString(symbol.getDocumentationComment(checker));

  function describe(declaration, { tagName, type, built }) {
    const attributes = [...built.elementProperties]
      .filter(([, { attribute }]) => attribute)
      .map(([key, { attribute, fallback }]) => ({
        name: attribute,
        fieldName: key,
        type: valueType(type.getProperty(key)),
        default: JSON.stringify(fallback),
        // An internal setting, such as `givenCols`, is told of by the property that stands before it.
        description: sentence(type.getProperty(key)) || sentence(type.getProperty(camelCase(attribute))),
      }));
    const members = declaration.members
      .filter(({ name, privacy = 'public' }) => privacy === 'public' && !PLUMBING.test(name))
      .map((member) => {
        const setting = attributes.find(({ fieldName }) => fieldName === member.name);
        const symbol = member.kind === 'field' && !member.static && type.getProperty(member.name);
        return {
          ...member,
          ...(symbol && { type: typeText(checker.getTypeOfSymbol(symbol)) }),
          ...(setting && { attribute: setting.name, default: setting.default }),
        };
      });
    const [eventMap] = checker.getTypeArguments(checker.getTypeOfSymbol(type.getProperty('addEventListener')));
    // The analyzer also lists what it sees dispatched. Only those with an `@fires` are public.
    const events = declaration.events
      .filter(({ description }) => description)
      .map((event) => {
        const typed = eventMap.getProperty(event.name);
        return { ...event, type: typed ? typeText(checker.getTypeOfSymbol(typed)) : { text: 'Event' } };
      });
    Object.assign(declaration, { tagName, customElement: true, attributes, members, events });
  }

  return {
    name: 'renderwright-settings',
    packageLinkPhase({ customElementsManifest: manifest }) {
      // Each tag has inherited from its base classes by now, and they are left out.
      manifest.modules = tags.map((tag) => {
        const { name } = tag.type.symbol;
        const path = builtPath(fileOf(tag.type));
        const declaration = manifest.modules
          .find((module) => module.path === path)
          .declarations.find((each) => each.name === name);
        describe(declaration, tag);
        const reference = { name, module: path };
        const exports = [
          { kind: 'js', name, declaration: reference },
          { kind: 'custom-element-definition', name: tag.tagName, declaration: reference },
        ];
        return { kind: 'javascript-module', path, declarations: [declaration], exports };
      });
    },
  };
}

/** The custom elements manifest of a TypeScript program whose modules have been built. */
export async function makeManifest(program) {
  const checker = program.getTypeChecker();
  const tags = await findTags(checker);
  const files = new Set(tags.flatMap(({ type }) => lineage(type).map(fileOf)));
  const modules = [...files]
    .filter(({ fileName }) => builtPath({ fileName }).startsWith('dist/'))
    .map((file) => analyzerTs.createSourceFile(builtPath(file), file.text, analyzerTs.ScriptTarget.Latest, true));
  return create({ modules, plugins: [settingsPlugin(checker, tags)] });
}
