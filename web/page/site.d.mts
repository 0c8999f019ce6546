// The build writes this module: the address that links lead to, or an empty string for the page's own.

declare const url: string;
export default url;
