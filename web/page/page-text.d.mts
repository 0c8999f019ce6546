// game/app/page_text.py gives this module.

declare const text: import("./generated/types").PageText;
export default text;
