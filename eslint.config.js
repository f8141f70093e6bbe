import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build*/"] },
  js.configs.recommended,
  {
    rules: {
      complexity: ["error", 15],
      eqeqeq: "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  { files: ["clients/web/src/**"], languageOptions: { globals: globals.browser } },
  { ignores: ["clients/web/src/**"], languageOptions: { globals: globals.node } },
  // Tests hand functions to the browser to run.
  { files: ["tests/e2e/**", "clients/web/*.js"], languageOptions: { globals: globals.browser } },
];
