import { parseViewpoint, type Viewpoint } from '../core/model/nodes/viewpoint';
import { OUTPUT, parseArguments, SWITCH, TEXT, TEXTS, UsageError } from '../kit/cli/command';
import { itemsOf, keyCodesOf, numbersIn, sizeOf } from '../kit/cli/flag-values';
import { PLAYER_FLAGS, playerOptionsOf } from '../kit/cli/spawn-player';

const DEFAULT_SECONDS = 3;
const DEFAULT_SIZE = '1280x720';
export const SETTLING_SECONDS = 2;

export const SCREENSHOT_USAGE = `Usage: scenewright screenshot FILE -o OUT.png [OPTION]...
       scenewright screenshot FILE --bench N [OPTION]...

Draws a scene, world or prefab with the editor's renderer, in an installed Chrome or Chromium.
--play, --seconds and --keys play it first, and run its scripts: play only files that you trust.

  -o, --output OUT.png      The file to write. Only a PNG is replaced
  --size WxH                In pixels (default ${DEFAULT_SIZE})
  --shot X,Y,Z@X,Y,Z[:TAG]  The camera's place and target, for OUT_TAG.png. Repeat it for several
  --play, --seconds N       Play before the first shot (default ${DEFAULT_SECONDS} seconds)
  --keys W,A                Hold these keys for those seconds, then let go and play ${SETTLING_SECONDS} more
  --hold-keys               Take the shots at once, with the keys still down
  --bench N                 Time N frames, and print the median, the 95th percentile and the longest
  --json                    Print the files and times as JSON on the last line
  --browser PATH            The browser's program (default CHROME_PATH, or the first found)
  --seed N, --script-timeout S, --wheels DIR    As for play`;

export interface Shot {
  output: string;
  /** Absent for the document's own. */
  viewpoint?: Viewpoint;
}

export type ScreenshotOptions = ReturnType<typeof readScreenshotOptions>;

export function readScreenshotOptions(args: string[]) {
  const { values, positionals } = parseArguments(args, {
    ...PLAYER_FLAGS,
    output: OUTPUT,
    shot: TEXTS,
    size: TEXT,
    play: SWITCH,
    seconds: TEXT,
    keys: TEXT,
    'hold-keys': SWITCH,
    bench: TEXT,
    json: SWITCH,
    browser: TEXT,
  });
  const [file, ...extra] = positionals;
  if (!file || extra.length) throw new UsageError('Name exactly one file.');
  const { read, count } = numbersIn(values);
  const { output, shot: specs = [] } = values;
  const [benchFrames, keys] = [count('bench'), keyCodesOf(values.keys)];
  if ((output !== undefined || !benchFrames) && !/\.png$/i.test(output ?? ''))
    throw new UsageError('-o takes a file name that ends in .png.');
  if (values['hold-keys'] && !keys.length) throw new UsageError('--hold-keys needs --keys, which names the keys.');
  const seconds = read('seconds', 'a number of seconds from 0', (value) => value >= 0 && value <= 1e6);
  const shots = shotsOf(specs, output ?? '.png');
  return {
    file,
    size: sizeOf(values.size ?? DEFAULT_SIZE),
    shots: output ? shots : [],
    benchFrames,
    benchViewpoint: shots[0]!.viewpoint,
    /** Absent if the document is not played. */
    seconds: values.play || keys.length ? (seconds ?? DEFAULT_SECONDS) : seconds || undefined,
    keys,
    holdsKeys: values['hold-keys'] ?? false,
    ...playerOptionsOf(values),
    browser: values.browser,
    json: values.json ?? false,
  };
}

function shotsOf(specs: string[], output: string): Shot[] {
  const shots = specs.map((spec, i) => {
    const [, numbers = '', tag = specs.length > 1 ? String(i + 1) : ''] =
      /^([-+\d.e,@ ]+)(?::([\p{L}\p{N}_.-]+))?$/iu.exec(spec) ?? [];
    const points = numbers.split('@').map((point) => itemsOf(point).join());
    const viewpoint = parseViewpoint(points.join('@'));
    if (!viewpoint)
      throw new UsageError(
        `--shot takes two different points and maybe a tag, such as 6,5,8@0,1,0:front, not "${spec}".`,
      );
    return { viewpoint, output: tag ? `${output.slice(0, -4)}_${tag}${output.slice(-4)}` : output };
  });
  const names = shots.map((shot) => shot.output.toLowerCase());
  const repeated = shots.find((_, i) => names.indexOf(names[i]!) < i);
  if (repeated) throw new UsageError(`Two shots would both be ${repeated.output}. Give each a tag of its own.`);
  return shots.length ? shots : [{ output }];
}
