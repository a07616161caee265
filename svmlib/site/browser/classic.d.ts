// What the build puts above a classic script.
declare const tr: typeof import("./language.mjs").tr;
declare const joined: typeof import("./language.mjs").joined;
declare const language: typeof import("./language.mjs").language;
