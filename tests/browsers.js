// The oldest browsers that docs/hosting.md states, and what they lack according to MDN's tables.
import { createRequire } from "node:module";

const OLDEST = { chrome: 117, firefox: 126, safari: 16.4 };

export const tables = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** Whether one of those browsers lacks a feature of the tables, or has it only with a prefix or a flag. */
export function isLacking(feature) {
  const lacks = ([browser, version]) =>
    ![feature.__compat.support[browser]].flat().some((support) => {
      const { version_added: added, prefix, alternative_name, flags } = support;
      const since = parseFloat(String(added).replace("≤", ""));
      return !prefix && !alternative_name && !flags && since <= version;
    });
  return Boolean(feature?.__compat) && Object.entries(OLDEST).some(lacks);
}

/** Deletes each `[owner, member]`, or the owner itself. This runs in the page and in its workers. */
function remove(lacking) {
  for (const [name, member] of lacking) {
    const owner = name === "Window" ? globalThis : globalThis[name];
    if (!member) Reflect.deleteProperty(globalThis, name);
    else if (member.endsWith("_static")) Reflect.deleteProperty(owner ?? {}, member.slice(0, -7));
    else for (const each of [owner, owner?.prototype]) Reflect.deleteProperty(each ?? {}, member);
  }
}

/** Takes from a page, and from the workers that it starts, every class and member that one of them lacks. */
export async function actLikeOldestBrowsers(page) {
  const owners = [tables.api, tables.javascript.builtins].flatMap(Object.entries);
  // Members go first, as those of an iterator are reached without the name of its class.
  const lacking = owners.flatMap(([name, owner]) => [
    ...Object.keys(owner).flatMap((member) => (isLacking(owner[member]) ? [[name, member]] : [])),
    ...(isLacking(owner) ? [[name]] : []),
  ]);
  const script = `(${remove})(${JSON.stringify(lacking)});`;
  await page.addInitScript((script) => {
    const { createObjectURL } = URL;
    URL.createObjectURL = (blob) =>
      createObjectURL(
        blob.type === "text/javascript" ? new Blob([script, blob], { type: blob.type }) : blob,
      );
  }, script);
  await page.addInitScript(script);
}
