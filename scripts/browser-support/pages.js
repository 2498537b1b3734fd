/** Finds the elements and attributes that a template uses. */

/** Calls `use(path, line)` for each, with its path in the compatibility data. */
export function readPage(source, use) {
  for (const [index, text] of source.split("\n").entries()) {
    for (const [, tag, rest] of text.matchAll(/<([a-z]\w*)([^>]*)/g)) {
      use(`html.elements.${tag}`, index + 1);
      for (const name of rest.replace(/"[^"]*"|\{.*?\}/g, "").match(/[\w-]+/g) ?? []) {
        use(`html.elements.${tag}.${name}`, index + 1);
        use(`html.global_attributes.${name}`, index + 1);
      }
    }
  }
}
