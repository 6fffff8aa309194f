import { defineComponent, type Entries } from './component';
import { accepts, toggle, withinRanges, type Field, type Fields, type ValuesOf } from './fields';

/**
 * A component that makes a node what it is, such as a spline. It comes from Add, an empty entry stands for its defaults,
 * and its numbers are held to their ranges when they are used.
 */
export function defineContent<F extends Fields>(spec: Parameters<typeof defineComponent<F>>[0]) {
  const { key, fields } = spec;
  const component = defineComponent(spec);
  const isOn = (entries: Entries): boolean => entries(key) === '' || component.isOn(entries);
  const usable = (entries: Entries): ValuesOf<F> => withinRanges(fields, component.read(entries));

  function problems(entries: Entries): string[] {
    const found = component.problems(entries);
    if (!found.length) return found;
    const [stored, used] = [component.read(entries), usable(entries)];
    return found.map((problem) => {
      const name = Object.keys(fields).find((each) => problem.startsWith(`${key}.${each} is "`));
      const isOutOfRange = name !== undefined && !accepts(fields[name]!, stored[name]!);
      return isOutOfRange ? `${problem} Until then it counts as ${String(used[name])}.` : problem;
    });
  }

  const remove = (entries: Entries) => (isOn(entries) ? { [key]: undefined } : {});
  return { ...component, isOn, usable, problems, remove, suits: () => false };
}

/** A toggle that also reads `true` and `false`, as threepp does. */
export function wordToggle(spec: Parameters<typeof toggle>[0]): Field<boolean> {
  return toggle({ ...spec, decode: (text) => (/^(1|true|0|false)$/i.test(text) ? /^[1t]/i.test(text) : undefined) });
}
