// ESLint runs from the repository's root, on the same files as tsc.

import js from "@eslint/js";
import tsconfig from "./tsconfig.json" with { type: "json" };

/** @type {import("eslint").Linter.Config[]} */
export default [
  // These modules have no types. Any other is checked.
  { ignores: tsconfig.exclude.map((path) => path.replace("../../", "")) },
  js.configs.recommended,
  {
    rules: {
      "no-undef": "off", // tsc knows the browser's names
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
];
