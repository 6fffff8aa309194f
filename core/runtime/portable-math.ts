// Each JavaScript engine has its own last digit for these functions, and a simulation makes a last digit grow.
// The build puts these in the place of Math's wherever Play runs. They use only arithmetic that IEEE 754 defines.
import acos from '@stdlib/math-base-special-acos';
import asin from '@stdlib/math-base-special-asin';
import atan from '@stdlib/math-base-special-atan';
import atan2 from '@stdlib/math-base-special-atan2';
import cbrt from '@stdlib/math-base-special-cbrt';
import cos from '@stdlib/math-base-special-cos';
import exp from '@stdlib/math-base-special-exp';
import hypot from '@stdlib/math-base-special-hypot';
import log from '@stdlib/math-base-special-ln';
import pow from '@stdlib/math-base-special-pow';
import sin from '@stdlib/math-base-special-sin';
import tan from '@stdlib/math-base-special-tan';

export const portableMath = {
  ...{ acos, asin, atan, atan2, cbrt, cos, exp, log, pow, sin, tan },
  hypot: (...sides: number[]): number => sides.reduce((length, side) => hypot(length, side), 0),
};
