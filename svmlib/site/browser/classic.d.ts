// What the build puts above a classic script.
declare const tr: typeof import("./language.mjs").tr;
