import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

export default defineConfig(
  { ignores: ['dist', 'out', '.vscode-test'] },
  js.configs.recommended,
  typescript.configs.recommended,
  { languageOptions: { globals: globals.node }, rules: { eqeqeq: 'error' } },
  {
    files: ['{core,viewer,protocol,kit,features,registry,workers,extension,webview,web,cli,scripts}/**'],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { project: './tsconfig.json' } },
    rules: { '@typescript-eslint/switch-exhaustiveness-check': 'error' },
  },
  {
    files: ['core/**', 'features/*/{model,runtime,io}{.ts,/**/*.ts}'],
    rules: { 'no-restricted-globals': ['error', 'window', 'document', 'fetch'] },
  },
);
