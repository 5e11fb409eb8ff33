import js from "@eslint/js";
import globals from "globals";

export default [
  {
    // These don't pass yet. Take a script off the list when you change it.
    ignores: [
      "tentacles_nb/course/{hand_in,task}.js",
      "tentacles_nb/studio/{drafts,editor}.js",
    ],
  },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
];
