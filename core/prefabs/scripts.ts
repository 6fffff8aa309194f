import { memberOf, objectsIn, type JsonObject } from '../document/json';
import { script } from '../model/components/script';
import { instancePaths, originOf, SCRIPT_ORIGIN } from '../model/nodes/instances';

/** Each node of an expanded scene that has a script, with the file that it comes from. */
export function scriptsUnder(node: JsonObject, above: readonly string[] = [], into: [JsonObject, string][] = []) {
  if (node.userData && script.isOn((key) => memberOf(node.userData, key))) into.push([node, originOf(node, above)]);
  const paths = node.children ? instancePaths(node, above) : [];
  for (const child of objectsIn(node.children)) scriptsUnder(child, paths, into);
  return into;
}

/** Call it before the marks of parts are taken away. */
export function noteScriptOrigins(root: JsonObject): void {
  for (const [node, origin] of scriptsUnder(root)) if (origin) node[SCRIPT_ORIGIN] = origin;
}
