// game/site/first_screens.py gives this module.

declare const screens: { has_server: boolean; screen: import("./generated/types").Screen }[];
export default screens;
