import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

const layer = (name) => ({ regex: `^(\\.\\./)+${name}(/|$)`, message: `Only ${name}/ may import from ${name}/.` });
const VSCODE = { regex: '^vscode$', message: 'Only the extension host has the vscode module.' };
const NODE = { regex: '^node:|(^|/)node/', message: 'This code also runs in a browser.' };
const forbid = (files, ...patterns) => ({ files, rules: { 'no-restricted-imports': ['error', { patterns }] } });
const FRONT_ENDS = ['extension', 'webview', 'cli'].map(layer);

export default defineConfig(
  { ignores: ['dist', 'out', '.vscode-test'] },
  js.configs.recommended,
  typescript.configs.recommended,
  { languageOptions: { globals: globals.node }, rules: { eqeqeq: 'error' } },
  {
    files: ['{core,extension,webview,cli,scripts}/**'],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { project: './tsconfig.json' } },
    rules: { '@typescript-eslint/switch-exhaustiveness-check': 'error' },
  },
  forbid(['core/**'], ...FRONT_ENDS, VSCODE, NODE),
  forbid(['core/node/**'], ...FRONT_ENDS, VSCODE),
  forbid(['extension/**'], layer('webview'), layer('cli')),
  forbid(['webview/**'], layer('extension'), layer('cli'), VSCODE, NODE),
  forbid(['cli/**'], layer('extension'), layer('webview'), VSCODE),
  { files: ['core/**'], rules: { 'no-restricted-globals': ['error', 'window', 'document', 'fetch'] } },
);
