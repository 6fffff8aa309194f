// Writes what pyright needs beside the source: the assembled package, which the example scripts import.
import { writePythonPackage } from './build/python-package.mjs';
import { fromRoot } from './project.mjs';

writePythonPackage(fromRoot('out/python'));
