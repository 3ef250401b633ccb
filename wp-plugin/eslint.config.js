import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

export default defineConfig(
  { ignores: ["dist/", "**/*.d.ts"] },
  js.configs.recommended,
  {
    files: ["viewer/**/*.ts", "viewer/**/*.tsx"],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/no-confusing-void-expression": "off",
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
    },
  },
  {
    files: ["assets/**/*.js", "blocks/**/*.js"],
    languageOptions: { sourceType: "script", globals: { ...globals.browser, wp: "readonly" } },
  },
  { files: ["viewer/build.js"], languageOptions: { globals: globals.node } },
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
);
