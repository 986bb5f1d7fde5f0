// The page's own texts, which the server writes into the HTML in every language.

import { byId } from "./dom.js";

/** @type {{localName: string, words: Record<string, Record<string, string>>}} */
export const site = JSON.parse(byId("site").textContent ?? "");
const LANGUAGES = Object.keys(site.words);

/** The language named after the address's "?", or else the browser's. */
export const language =
  [location.search.slice(1), ...navigator.languages]
    .map((name) => name.slice(0, 2))
    .find((name) => LANGUAGES.includes(name)) ?? LANGUAGES[0];
export const words = site.words[language];
export const nextLanguage = LANGUAGES[(LANGUAGES.indexOf(language) + 1) % LANGUAGES.length];

export function changeLanguage() {
  location.replace(`?${nextLanguage}${location.hash}`);
}
