// What the menu's buttons start. They work while the game loads, and what was asked for then starts once it has.

import { element, notify, onClicks } from "./dom.mjs";
import { Failure } from "./download.mjs";
import { offer, release, resume } from "./play.mjs";
import { show, state } from "./screens.mjs";
import { defaults, settings } from "./settings.mjs";
import "./setup.mjs";

const { dataset } = document.body;
let game, wanted, again;

/** Has the game begin something. `begin(game)` returns what is wrong, if anything is. */
export function start(doing, begin) {
  if (!game) {
    wanted = [doing, begin];
    element("hint").textContent = "It will start as soon as the game has loaded.";
    return;
  }
  const problem = begin(game);
  notify(problem);
  if (problem) return;
  [dataset.doing, again, element("hint").textContent] = [doing, [doing, begin], ""];
  offer("Click to play");
  if (navigator.userActivation?.isActive !== false || dataset.device !== "mouse") resume();
}

export function leave() {
  game.rest();
  dataset.doing = "";
  release("menu");
  offer("Play", "menu");
}

/** Call before the first frame. */
export function openMenu(loaded, address) {
  game = loaded;
  const play = address.get("play");
  if (play === null) {
    game.rest();
    const screen = dataset.screen;
    dataset.state = "menu";
    if (wanted) start(...wanted);
    else if (screen === "home") show("home");
    return;
  }
  const options = JSON.stringify(Object.fromEntries(address));
  again = play === "playground" ? [play, practise] : ["match", () => game.attempt("play_address", options, play === "demo")];
  const known = ["playground", "match", "demo"].includes(play);
  const problem = known ? again[1](game) : `The address has play=${play}, but play must be playground, match or demo`;
  if (problem) throw new Failure(`${problem}.`);
  dataset.doing = again[0];
  offer("Click to play", "invited");
}

const practise = (game) => game.attempt("practise");
const match = (setup) => start("match", (game) => game.attempt("play_json", JSON.stringify(setup)));

onClicks({
  play: () => (dataset.doing && state() !== "menu" ? resume() : match({ ...defaults.match, skill: settings.match.skill })),
  "setup-start": () => match(settings.match),
  "go-playground": () => start("playground", practise),
  rematch: () => start(...again),
  leave,
  "results-leave": leave,
});
