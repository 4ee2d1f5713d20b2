import js from '@eslint/js';
import globals from 'globals';

export default [
  js.configs.recommended,
  {
    languageOptions: { ecmaVersion: 2022, globals: { ...globals.node, ...globals.browser } },
    rules: {
      eqeqeq: 'error',
      'max-len': ['error', 100],
      'no-var': 'error',
      'prefer-const': 'error',
      semi: 'error',
    },
  },
];
