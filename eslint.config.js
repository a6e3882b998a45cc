import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["dist/", "target/"] },
  js.configs.recommended,
  // Functions that a test hands to the browser run there, so both sets of globals apply.
  { languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
