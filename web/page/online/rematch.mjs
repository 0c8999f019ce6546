// What a room adds to the results screen: the tally of wins, the vote on the next arena, and Play again.

import catalog from "../catalog.mjs";
import { createButton, element, setText } from "../dom.mjs";

/** `send(kind, ...fields)` makes a request of the room. Returns a function that shows the room's state. */
export function rematchControls(send) {
  const buttons = catalog.arena.options.map(({ value, title }) =>
    Object.assign(createButton(title, () => send("Vote", value)), { id: `vote-${value}`, value, title }));
  element("votes").append(...buttons);
  element("play-again").addEventListener("click", () => send("PlayAgain"));

  return ({ people, you, setup, level, matches, tally, next_match: seconds }) => {
    const own = people.find(({ number }) => number === you);
    element("votes").hidden = level !== null;
    for (const button of buttons) {
      const votes = people.filter(({ vote }) => vote === button.value).length;
      button.textContent = votes ? `${button.title} (${votes})` : button.title;
      button.ariaPressed = own.vote === button.value;
      button.classList.toggle("leading", setup.arena === button.value);
    }
    const winners = tally.map(({ name, wins }) => `\u2068${name}\u2069 (${wins})`).join(", ") || "only bots so far";
    setText("tally", matches ? `Wins after ${matches} ${matches > 1 ? "matches" : "match"}: ${winners}` : "");
    const players = people.filter(({ plays, away }) => plays && !away);
    const ready = players.filter((each) => each.ready).length;
    const waiting = ready ? `${ready} of ${players.length} want to play again` : "";
    setText("next-match", seconds ? `The next match starts in ${seconds}` : waiting);
    setText("play-again", own.ready ? "Waiting…" : "Play again");
  };
}
