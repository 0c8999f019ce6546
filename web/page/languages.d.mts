// game/site/build.py writes this module: the codes of the languages that the site has, besides English.

declare const languages: string[];
export default languages;
