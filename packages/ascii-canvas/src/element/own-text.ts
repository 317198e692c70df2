/** The text written inside a tag, or in a `<pre>` there, without the indentation and blank lines of the page's source. */
export function ownText(host: Element): string {
  const isText = (node: Node) => node.nodeType === Node.TEXT_NODE || node.nodeName === 'PRE';
  const pre = [...host.children].find(isText);
  const text = (pre ? [pre] : [...host.childNodes].filter(isText)).map((node) => node.textContent).join('');
  const lines = text.trimEnd().split(/\r?\n/);
  const written = lines.filter((line) => line.trim());
  // Text that starts on the tag's own line has no indentation to remove.
  const indent =
    pre || lines[0].trim() ? 0 : written.reduce((least, line) => Math.min(least, line.search(/[^ \t]/)), Infinity);
  return lines
    .slice(lines.indexOf(written[0]))
    .map((line) => line.slice(indent))
    .join('\n');
}
