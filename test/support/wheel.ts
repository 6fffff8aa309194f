import { strToU8, zipSync } from 'fflate';

export const WHEEL_NAME = 'gearbox-1.0-py3-none-any.whl';

/** A package with a module and a data file. `gearbox.ratio()` is 3. */
export function wheel() {
  const files = {
    'gearbox/__init__.py': 'from .ratios import ratio\n',
    'gearbox/ratios.py':
      'from importlib.resources import files\ndef ratio():\n    return int((files("gearbox") / "ratio.txt").read_text())\n',
    'gearbox/ratio.txt': '3',
    'gearbox-1.0.dist-info/METADATA': 'Metadata-Version: 2.1\nName: gearbox\nVersion: 1.0\n',
    'gearbox-1.0.dist-info/WHEEL': 'Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n',
  };
  return zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text)])));
}
