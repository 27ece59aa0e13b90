/**
 * Gather values under their keys, in the order in which the keys first occur.
 * @type {<Value, Key>(values: Iterable<Value>, keyOf: (value: Value) => Key) => Map<Key, Value[]>}
 */
export function grouped(values, keyOf) {
  const groups = new Map();
  for (const value of values) {
    const key = keyOf(value);
    if (groups.has(key)) groups.get(key).push(value);
    else groups.set(key, [value]);
  }
  return groups;
}

/**
 * Return the value `step` places from `current`, or the first if `current` is not among them.
 * @type {<Value>(values: Value[], current: Value | null | undefined, step: number) => Value | undefined}
 */
export function neighbour(values, current, step) {
  const at = current ? values.indexOf(current) : -1;
  return values[at < 0 ? 0 : Math.min(Math.max(at + step, 0), values.length - 1)];
}
