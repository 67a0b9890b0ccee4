// A field holds a list as plain text: a, "b, c".

const quoted = (item) => (/[",]/.test(item) ? `"${item.replaceAll('"', '""')}"` : item);

export const joinList = (list) => list.map(quoted).join(", ");

export function splitList(text = "", { withGaps = false } = {}) {
  const found = [...text.matchAll(/\s*(?:"((?:[^"]|"")*)"\s*|([^,]*))(?:,|$)/g)];
  return found.map(([, inQuotes, plain]) => inQuotes?.replaceAll('""', '"') ?? plain.trim()).filter((item) => item || withGaps);
}

/** "a=1, b=0,5" as [name, value] pairs. */
export function splitPairs(text = "") {
  const items = splitList(text.replace(/(=\s*[-+]?\d+),(\d+)(?=\s*(,|$))/g, "$1.$2"));
  return items.map((item) => (item.match(/^(.*)=(.*)$/) ?? [item, item, ""]).slice(1).map((part) => part.trim()));
}

export const joinPairs = (pairs) => joinList(pairs.map(([name, value]) => `${name}=${value}`));

/** The names that a field's text stands for. As on the command line, 2-5 are positions unless that is a name. */
export function namesIn(text, offered) {
  const names = offered.map(([name]) => name);
  const known = new Set(names);
  return splitList(text).flatMap((item) => {
    const [, first, last = first] = item.match(/^(\d+)(?:\s*[-–:]\s*(\d+))?$/) ?? [];
    return !known.has(item) && first > 0 && last <= names.length ? names.slice(first - 1, last) : [item];
  });
}

/** An option that is empty has its default, and so isn't held. */
export function put(options, name, text) {
  if (text) options[name] = text;
  else delete options[name];
}
