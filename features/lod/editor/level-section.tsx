import { useComputed } from '@preact/signals';
import { choice, number, toggle, type Field, type FieldValue } from '../../../core/model/components/fields';
import { fileNameOf } from '../../../core/model/files/asset-kinds';
import type { Intent } from '../../../core/model/intents';
import { FieldRow } from '../../../kit/editor/controls/field-row';
import { Section } from '../../../kit/editor/controls/section';
import { singleSetting } from '../../../kit/editor/controls/setting';
import type { Inspected } from '../../../kit/editor/extension-points';
import { BIAS, changedGroup, type GroupChange, type Level } from '../model/group';
import { levelsOf } from '../view/levels';
import { reportOn, type LevelReport } from '../view/report';

const BIAS_FIELD = number({ label: 'Bias', default: 1, ...BIAS, hint: 'Above 1 keeps the detail for longer' });
const CULL_FIELD = toggle({ label: 'Hide when tiny', default: false, hint: 'Below the size of the last level' });
const SIZE_HINT = "A level is drawn from this share of the view's height";

const percent = (share: number): string => `${Number((100 * share).toPrecision(2))}%`;

function sourceOf({ source, name, ref }: Level, isGenerated: boolean): string {
  if (source === 'self') return name || 'Original';
  if (source === 'generated') return name || 'Generated';
  if (isGenerated || source === 'explorer') return 'Stand-in';
  return name || (source === 'pack' ? fileNameOf(ref) : 'Another object');
}

function LevelTable({ report: { group, levels, drawn } }: { report: LevelReport }) {
  const { bias, culls } = group;
  return (
    <table class="levels" aria-label="Levels">
      <thead>
        <tr>
          <th colSpan={2}>Level</th>
          <th title={SIZE_HINT}>Size</th>
          <th>Triangles</th>
        </tr>
      </thead>
      <tbody>
        {group.levels.map((level, i) => (
          <tr key={i} aria-current={i === drawn}>
            <td>{i}</td>
            <td title={level.ref}>{sourceOf(level, levels[i]?.isGenerated ?? false)}</td>
            <td>{percent(culls || i < levels.length - 1 ? level.screenSize / bias : 0)}</td>
            <td title={levels[i] ? undefined : 'Not needed yet'}>{levels[i]?.triangles.toLocaleString('en') ?? '—'}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** For one node that has levels: which is drawn, and the means to force one. */
export function LevelSection({ inspected: { editor, format, nodes } }: { inspected: Inspected }) {
  const node = nodes[0]!;
  const { viewport } = editor;
  // Renders again only when a frame has changed the levels.
  void useComputed(() => (viewport.frames.value, levelsOf(viewport)?.revision)).value;
  const plugin = nodes.length === 1 && levelsOf(viewport);
  const report = plugin && reportOn(plugin, node);
  if (!report) return null;
  const { group, stored, drawn, levels, isLoading } = report;
  // Another program may have the key for something else.
  const canStore = format.can(node, 'components') && (stored ?? format.entryOf(node, 'lod') === undefined);
  const row = (field: Field, value: FieldValue, changeFor: (next: FieldValue) => GroupChange) => {
    const write = (next: FieldValue): Intent => ({
      kind: 'entry',
      node: node.handle,
      key: 'lod',
      value: changedGroup(stored, changeFor(next)),
    });
    return <FieldRow setting={singleSetting(field, value, write)} />;
  };
  const forcing = Object.fromEntries(levels.map((_, i) => [`level ${i}`, `Always level ${i}`]));
  const shown = choice({ label: 'Draw', default: 'auto', options: { auto: 'By size on screen', ...forcing } });
  const hasStandIn = group.levels.some(({ source }, i) => source !== 'generated' && levels[i]?.isGenerated);
  const badge = isLoading ? 'Loading…' : drawn === levels.length ? 'Hidden' : `Level ${drawn}`;

  return (
    <Section title="Levels of Detail" badge={badge}>
      <LevelTable report={report} />
      {hasStandIn && <p class="summary">A generated level stands in for one that is not available on this machine.</p>}
      {canStore && (
        <>
          {row(shown, group.forced === undefined ? 'auto' : `level ${group.forced}`, (next) => ({
            forced: next === 'auto' ? undefined : Object.keys(forcing).indexOf(String(next)),
          }))}
          {row(BIAS_FIELD, group.bias, (bias) => ({ bias: Number(bias) }))}
          {row(CULL_FIELD, group.culls, (culls) => ({ culls: culls === true }))}
        </>
      )}
    </Section>
  );
}
