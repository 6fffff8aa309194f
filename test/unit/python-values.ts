// The `threepp` package in real Pyodide, started once for every test that asks.
import path from 'node:path';
import { coldStart } from '../../core/runtime/python/interpreter';
import { pythonPackage } from '../../scripts/build/python-package.mjs';
import { fromRoot } from '../support/places';

const PRELUDE = `
import copy, json, math, random, sys, time, types
from threepp import *
V, Q, Curve = Vector3, Quaternion, CatmullRomCurve3

def plain(value):
    if hasattr(value, "elements"):
        return value.elements()
    return [getattr(value, part) for part in "xyzwrgb" if hasattr(value, part)]

def outcome(expression):
    try:
        return repr(eval(expression, globals()))
    except Exception as error:
        return f"{type(error).__name__}: {error}"
`;

let started;

async function start() {
  const python = await coldStart(fromRoot('node_modules/pyodide') + path.sep, pythonPackage());
  python.runPython(PRELUDE);
  return python;
}

/** Runs `setup`, then gives the value of `expression`, with vectors, colors and matrices as lists. */
export async function evaluate(expression, input: unknown = null, setup = '') {
  const python = await (started ??= start());
  python.globals.set('input_text', JSON.stringify(input));
  return JSON.parse(
    python.runPython(`given = json.loads(input_text)\n${setup}\njson.dumps((${expression}), default=plain)`),
  );
}

/** For each expression in turn, its `repr` or the error that it raises. */
export const outcomes = (expressions, setup = '') =>
  evaluate('{expression: outcome(expression) for expression in given}', expressions, setup);
