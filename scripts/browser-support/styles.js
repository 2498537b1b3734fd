/** Finds the features that a style sheet uses outside `@supports`. */

import { parse, walk } from "css-tree";
import { entry, lacks, namesUnder } from "./support.js";

const PREFIX = "-webkit-";
const FUNCTION_GROUPS = [
  "css.types",
  ...namesUnder("css.types").map((name) => `css.types.${name}`),
];

/** Calls `use(path, line)` for each, with its path in the compatibility data. */
export function readStyles(source, use) {
  // The parser knows no nested rule without an ampersand, and Biome reports every real mistake.
  const onParseError = ({ line }) => use("css.selectors.nesting", line);
  const sheet = parse(source, { positions: true, parseCustomProperty: true, onParseError });
  walk(sheet, function (node) {
    if (node.type === "Atrule" && node.name === "supports") return walk.skip;
    for (const path of featuresOf(node, this)) use(path, node.loc.start.line);
  });
}

function featuresOf(node, { atrule, block, declaration, function: call, rule }) {
  const inMedia = atrule?.name === "media" && !declaration;
  switch (node.type) {
    case "Rule":
    case "Atrule":
      if (rule) return ["css.selectors.nesting"];
      return node.name ? [`css.at-rules.${node.name}`] : [];
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return [`css.selectors.${node.name}`];
    case "FeatureRange":
      return inMedia ? ["css.at-rules.media.range_syntax"] : [];
    case "Feature":
      return inMedia ? [`css.at-rules.media.${node.name}`] : [];
    case "FeatureFunction":
      return node.feature === "style"
        ? ["css.at-rules.container.style_queries_for_custom_properties"]
        : [];
    case "Declaration":
      return hasPrefixedTwin(node, block) ? [] : [`css.properties.${node.property}`];
    case "Function":
      return FUNCTION_GROUPS.map((group) => `${group}.${node.name}`)
        .filter(entry)
        .slice(0, 1);
    case "Operator":
      return declaration?.property === "content" && !call
        ? ["css.properties.content.alt_text"]
        : [];
    case "Dimension":
      return [`css.types.length.${node.unit}`];
    case "Identifier":
      if (inMedia && node.name === "or") return ["css.at-rules.media.or_syntax"];
      if (call && node.name === "from") return [`css.types.color.${call.name}.relative_syntax`];
      return declaration ? [`css.properties.${declaration.property}.${node.name}`] : [];
    default:
      return [];
  }
}

function hasPrefixedTwin({ property }, block) {
  const hasTwin = block?.children.some((each) => each.property === PREFIX + property);
  return hasTwin && !lacks(`css.properties.${property}`, PREFIX);
}
