// Lets one draw call serve materials that differ only in color, glow, roughness and metalness.
import type { Material, MeshStandardMaterial, WebGLProgramParametersWithUniforms } from 'three';
import { Color, DataTexture, FloatType, RGBAFormat, Uniform } from 'three';
import { getOrInsert } from '../core/collections';

const BUILT_IN = /^Mesh(Standard|Physical|Lambert|Phong|Toon|Basic)Material$/;
const IN_PALETTE = ['color', 'emissive', 'emissiveIntensity', 'roughness', 'metalness'];
const NOT_COMPARED = new Set([...IN_PALETTE, 'uuid', 'name', 'userData', 'version', '_listeners']);
/** Each entry is two texels: color with roughness, and glow with metalness. */
const [WIDTH, FLOATS_PER_ENTRY] = [256, 8];
/** The entry's index is in the low bits of the instance color's blue, so any other shader sees white. */
const STEPS = 2 ** 23;
const BLACK = new Color(0);

/** Materials that are drawn as one. */
export interface Family {
  /** The shared properties as JSON. Undefined for a material that cannot use the palette. */
  look?: string;
  members: number;
  drawn?: Material;
}

export interface Entry {
  material: Material;
  family: Family;
  index: number;
  users: number;
}

export const blueOf = ({ index }: Entry): number => 1 + index / STEPS;

export class Palette {
  private readonly entries = new Map<Material, Entry>();
  private readonly families = new Map<string, Family>();
  private readonly freeIndices: number[] = [];
  private readonly unused = new Set<Entry>();
  private readonly texture = new Uniform(textureOf(new Float32Array(4 * WIDTH)));

  /** Each call needs a `release`. */
  use(material: Material): Entry {
    let entry = this.entries.get(material);
    if (!entry) {
      const index = this.freeIndices.pop() ?? this.entries.size;
      this.entries.set(material, (entry = { material, family: this.familyFor(lookOf(material)), index, users: 0 }));
      this.write(entry);
    }
    entry.users++;
    return entry;
  }

  release(entry: Entry): void {
    if (!--entry.users) this.unused.add(entry);
  }

  /** The material that the entry's batch is drawn with. */
  materialOf({ material, family }: Entry): Material {
    return family.look === undefined ? material : (family.drawn ??= this.standInFor(material));
  }

  /**
   * Reads every material again. One that no longer fits its family stays alone from then on, as it may well change
   * on every frame. @returns The entries that have left a family.
   */
  review(): Set<Entry> {
    const left = new Set<Entry>();
    for (const entry of this.entries.values()) {
      const { material, family } = entry;
      if (family.look === undefined) continue;
      this.write(entry);
      if (lookOf(material) === family.look) continue;
      this.leave(family);
      entry.family = this.familyFor(undefined);
      left.add(entry);
    }
    return left;
  }

  /** Frees unused entries. `release` does not, or a material that an edit rebuilds would lose its compiled shader. */
  sweep(): void {
    for (const entry of this.unused) {
      if (entry.users) continue;
      this.entries.delete(entry.material);
      this.freeIndices.push(entry.index);
      this.leave(entry.family);
    }
    this.unused.clear();
  }

  dispose(): void {
    for (const { drawn } of this.families.values()) drawn?.dispose();
    this.texture.value.dispose();
  }

  private familyFor(look: string | undefined): Family {
    if (look === undefined) return { members: 1 };
    const family = getOrInsert(this.families, look, () => ({ look, members: 0 }));
    family.members++;
    return family;
  }

  private leave(family: Family): void {
    if (--family.members || family.look === undefined) return;
    family.drawn?.dispose();
    this.families.delete(family.look);
  }

  private write({ material, family, index }: Entry): void {
    if (family.look === undefined) return;
    let floats = this.texture.value.image.data as Float32Array;
    while (floats.length <= FLOATS_PER_ENTRY * index) {
      const larger = new Float32Array(2 * floats.length);
      larger.set(floats);
      this.texture.value.dispose();
      this.texture.value = textureOf((floats = larger));
    }
    const { color, emissive = BLACK, emissiveIntensity = 0, roughness = 0, metalness = 0 } = material as Tinted;
    const glow = emissive.toArray().map((channel) => channel * emissiveIntensity);
    floats.set([...color, roughness, ...glow, metalness], FLOATS_PER_ENTRY * index);
    this.texture.value.needsUpdate = true;
  }

  private standInFor(material: Material): Material {
    const standIn = material.clone();
    (standIn as Tinted).color.setScalar(1);
    standIn.onBeforeCompile = (shader) => readFromPalette(shader, this.texture);
    return standIn;
  }
}

type Tinted = Material & Pick<MeshStandardMaterial, 'color'> & Partial<MeshStandardMaterial>;

function textureOf(floats: Float32Array): DataTexture {
  return new DataTexture(floats, WIDTH, floats.length / (4 * WIDTH), RGBAFormat, FloatType);
}

/** A key of the properties that the palette does not hold. Undefined for a material with its own shader. */
function lookOf(material: Material): string | undefined {
  if (!BUILT_IN.test(material.type)) return undefined;
  const values: unknown[] = [];
  for (const [key, value] of Object.entries(material) as [string, unknown][]) {
    if (typeof value === 'function') return undefined;
    if (NOT_COMPARED.has(key)) continue;
    if (typeof value !== 'object' || !value) values.push(value);
    else if ('isTexture' in value && 'id' in value) values.push(value.id);
    else values.push(Symbol.iterator in value ? [...(value as Iterable<unknown>)] : value);
  }
  return JSON.stringify(values);
}

function readFromPalette(shader: WebGLProgramParametersWithUniforms, palette: Uniform): void {
  const varyings = 'varying vec4 vGlow;\nvarying float vRoughness;\n';
  shader.uniforms.palette = palette;
  shader.vertexShader = `uniform highp sampler2D palette;\n${varyings}${shader.vertexShader}`.replace(
    '#include <color_vertex>',
    `int texel = 2 * int((instanceColor.b - 1.0) * ${STEPS}.0 + 0.5);
    vec4 tint = texelFetch(palette, ivec2(texel % ${WIDTH}, texel / ${WIDTH}), 0);
    vGlow = texelFetch(palette, ivec2(texel % ${WIDTH} + 1, texel / ${WIDTH}), 0);
    vRoughness = tint.a;
    #define instanceColor tint
    #include <color_vertex>
    #undef instanceColor`,
  );
  shader.fragmentShader = (varyings + shader.fragmentShader)
    .replace('totalEmissiveRadiance = emissive;', 'totalEmissiveRadiance = vGlow.rgb;')
    .replace('#include <roughnessmap_fragment>', '#define roughness vRoughness\n$&\n#undef roughness')
    .replace('#include <metalnessmap_fragment>', '#define metalness vGlow.a\n$&\n#undef metalness');
}
