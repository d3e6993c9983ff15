import js from "@eslint/js";
import globals from "globals";

const MARKUP_SINKS = ["innerHTML", "outerHTML", "insertAdjacentHTML", "setHTMLUnsafe", "srcdoc"];

export default [
  { ignores: ["**/target/", ".tools/", "npm/dist/", "podium-*data/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      curly: ["error", "multi-line"],
      eqeqeq: "error",
      "no-eval": "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...MARKUP_SINKS.map((property) => ({ property, message: "Titles and ids must stay text. Build nodes." })),
      ],
    },
  },
  { files: ["browser-tests/**", "npm/build.js"], languageOptions: { globals: globals.node } },
  {
    files: ["browser-tests/**"],
    rules: {
      "no-restricted-imports": [
        "error",
        { name: "node:test", importNames: ["it", "test"], message: "kit/it.js gives each test a deadline." },
      ],
    },
  },
];
