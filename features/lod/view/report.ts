import type { JsonObject } from '../../../core/document/json';
import type { Node } from '../../../core/model/nodes/format';
import { trianglesOf } from '../model/triangles';
import type { LevelGroup } from '../model/group';
import type { Levels } from './levels';

export interface LevelReport {
  group: LevelGroup;
  /** The group as JSON, be it the node's own or its pack's. Automatic levels have none. */
  stored: JsonObject | undefined;
  /** One past the last level, if the node is culled. */
  drawn: number;
  isLoading: boolean;
  /** Nothing for a level that has not been needed yet. */
  levels: ({ triangles: number; isGenerated: boolean } | undefined)[];
}

/** It loads nothing. Of several meshes with automatic levels, the largest says which level is drawn. */
export function reportOn(levels: Levels, node: Node): LevelReport | undefined {
  const { subjects, stored } = levels.subjectsOf(node);
  if (!subjects.length) return undefined;
  const { group, drawn, wanted } = subjects.reduce((a, b) => (b.radius > a.radius ? b : a));
  const describe = (index: number): LevelReport['levels'][number] => {
    const sum = { triangles: 0, isGenerated: false };
    for (const subject of subjects) {
      const standIns = subject.standInsAt(index, levels, false);
      if (!standIns) return undefined;
      sum.isGenerated = standIns.isGenerated;
      for (const part of (standIns.other ? standIns.geometries : subject.parts).keys())
        if (part.isMesh) sum.triangles += trianglesOf(standIns.geometries.get(part) ?? part.geometry);
    }
    return sum;
  };
  return { group, stored, drawn, isLoading: drawn !== wanted, levels: group.levels.map((_, i) => describe(i)) };
}
