import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";

export default defineConfig(
  globalIgnores([".*/", "build/", "dist/"]),
  js.configs.recommended,
  {
    rules: {
      eqeqeq: ["error", "smart"],
      "no-unused-vars": ["error", { argsIgnorePattern: "^_", varsIgnorePattern: "^_" }],
      "no-empty": ["error", { allowEmptyCatch: true }],
      "no-var": "error",
    },
  },
  { files: ["web/**", "tools/bench/**"], languageOptions: { globals: globals.browser } },
  { files: ["game/**", "tests/**"], languageOptions: { globals: globals.node } },
);
