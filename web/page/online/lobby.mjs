// The lobby screen: a room's members, the host's match set-up, and entering the room's matches.

import { copyFrom, create, createButton, dataset, element, notify, onClicks, setText, setUrlParams } from "../dom.mjs";
import { leave, requestPlay, whenLoaded } from "../menus/main-menu.mjs";
import { releaseInput, resume, showPlayPrompt } from "../input/pointer-lock.mjs";
import { open, show, state } from "../menus/screens.mjs";
import { updateSettings, watchSettings } from "../storage/settings.mjs";
import { hasTeams, setupForm } from "../menus/match-setup.mjs";
import { ownArenaSelect } from "../menus/own-arena-select.mjs";
import { publicUrl, warningFor } from "./share-links.mjs";
import { tabValue } from "../storage/browser-storage.mjs";
import { leavePeers, peerRoom, waitForHost } from "./joining.mjs";
import { drawQrCode } from "./qr-code.mjs";
import { rematchControls } from "./rematch.mjs";

// Each column of the lobby has the sides whose members it lists, a class and a title.
const WATCHING = [[null], "", "Watching"];
const TEAMS = [[[0], "blue", "Blue"], [[1], "orange", "Orange"], WATCHING];
const NO_TEAMS = [[[0, 1], "everyone", "Playing"], WATCHING];
const DRAWN_FIELDS = ["number", "name", "team"]; // Redrawing the teams for each new ping would lose the focus.
const PEER_NOTE = "The host's page runs this room, and has the last word. The players learn each other's IP addresses.";
const NO_RELAY = "No relay answers now, so nobody new can join. Check your connection.";
const form = element("room-form");
const showSetup = setupForm(form, (values) => {
  if ("arena" in values && room.level !== null) offerLevel("");
  send("Configure", { ...room.setup, ...values });
});
const ownArena = ownArenaSelect(form, offerLevel);
let room, drawnMembers; // the room in the last Lobby message, and its members as they were last drawn

const send = (kind, ...fields) => whenLoaded((game) => game.send_request_json(kind, JSON.stringify(fields)));
const ownPerson = () => room.people.find(({ number }) => number === room.you);
const showRematch = rematchControls(send);

/** An empty text goes back to the arenas that ship. */
function offerLevel(text) {
  whenLoaded((game) => {
    const problem = game.attempt("offer_level", text);
    if (problem || !text) ownArena.clear();
    notify(problem);
  });
}

function memberRow({ number, name }) {
  const row = create("p", { id: `member-${number}`, className: number === room.you ? "own" : "" }, create("bdi", {}, name));
  row.append(create("small", { id: `about-${number}` }));
  const remove = createButton("×", () => send("Remove", number), { ariaLabel: `Remove ${name}` });
  if (room.host === room.you && number !== room.you) row.append(remove);
  return row;
}

function teamColumn([sides, className, title]) {
  const people = room.people.filter(({ team }) => sides.includes(team));
  const free = sides[0] === null ? 0 : Math.max(sides.length * room.setup.size - people.length, 0);
  const bots = sides.length > 1 && free === 1 && people.length > 1 ? 0 : free; // An odd number of friends need no bot.
  const join = () => send("ChooseTeam", sides.includes(ownPerson().team) ? ownPerson().team : sides[0]);
  const header = createButton(title, join, { id: `side-${title.toLowerCase()}` });
  const column = create("div", { className }, header, ...people.map(memberRow));
  if (bots) column.append(create("small", {}, `${bots} ${bots > 1 ? "bots" : "bot"}`));
  return column;
}

function draw() {
  const isHost = room.host === room.you;
  const members = JSON.stringify([room.host, room.you, room.setup.size, room.setup.mode, room.people], DRAWN_FIELDS);
  if (members !== drawnMembers) element("teams").replaceChildren(...(hasTeams(room.setup) ? TEAMS : NO_TEAMS).map(teamColumn));
  drawnMembers = members;
  for (const { number, name, ping, away, plays, team, ready, wins } of room.people) {
    const connection = away ? "away" : `${ping || "…"} ms`;
    const labels = [number === room.host && "host", plays && team === null && "waiting", ready && "ready"];
    labels.push(room.matches && `${wins} won`, connection);
    element(`member-${number}`).classList.toggle("ready", ready);
    setText(`about-${number}`, labels.filter(Boolean).join(", "));
    if (number === room.you && document.activeElement !== element("room-name")) element("room-name").value = name;
  }
  const code = room.code.length > 8 ? room.code.match(/.{1,4}/g).join("-") : room.code;
  setText("room-title", peerRoom ? `Room ${code}` : `${room.public ? "Open" : "Private"} room ${code}`);
  const warning = peerRoom?.isHost && !peerRoom.hasRelay ? NO_RELAY : warningFor(element("invite").value);
  setText("invite-warning", warning);
  const hasCustomLevel = room.level !== null;
  showSetup(hasCustomLevel ? { ...room.setup, arena: undefined } : room.setup);
  for (const input of form.elements) input.disabled = !isHost || (room.public && input.name === "own");
  setText("room-level", hasCustomLevel ? `The host's own level: ${room.level}` : "");
  element("room-start").hidden = !isHost || room.playing;
  element("room-return").hidden = !room.playing;
  element("room-shuffle").hidden = !isHost || room.playing || !hasTeams(room.setup);
  element("room-ready").hidden = isHost || room.playing;
  setText("room-ready", ownPerson().ready ? "Not ready" : "I'm ready");
  Object.assign(element("allow-models"), { checked: room.models_allowed, disabled: !isHost });
  element("room-models").hidden = room.public;
  element("room-wear").hidden = !room.models_allowed;
  setText("room-status", describeWait(isHost));
  showRematch(room);
}

function describeWait(isHost) {
  if (room.next_match) return `The next match starts in ${room.next_match}.`;
  if (room.playing) return "Changes count from the next match.";
  if (!isHost) return "Waiting for the host to start.";
  const guests = room.people.filter(({ number, plays }) => plays && number !== room.you);
  const ready = guests.filter((each) => each.ready).length;
  if (!guests.length) return "Send the link, and start when everyone is here.";
  return ready === guests.length ? "Everyone is ready." : `${ready} of ${guests.length} ready. You can start anyway.`;
}

function showInvite() {
  element("invite").value = `${publicUrl(peerRoom ? "" : room.site)}?room=${room.code}`;
  drawQrCode(element("invite-qr"), element("invite").value);
  setText("peer-note", peerRoom ? PEER_NOTE : "");
}

/** The share sheet opens over the page, so a phone need not leave the game to send the invite. */
function shareInvite() {
  navigator.share({ title: document.title, url: element("invite").value }).catch(({ name }) => {
    if (name === "NotAllowedError") element("copy-invite").click(); // A frame may forbid sharing.
  });
}

function onLeft(text) {
  const refused = !room && dataset.screen === "online";
  if (room && dataset.screen === "results" && state() === "menu") (dataset.ended = ""), leavePeers(); // leaves the results up
  else leave();
  for (const id of ["room-remark", "next-match"]) setText(id, "");
  if (refused) open("online");
  notify(text);
}

/** Handlers for the room's messages in game/ui/host_messages.py. */
export const roomHandlers = {
  lobby(message) {
    const [arriving, ended] = [!room, room?.playing && !message.room.playing];
    room = message.room;
    setText("room-remark", `${message.seat_status} ${message.remark}`.trim());
    tabValue(`seat.${room.code}`, room.token); // The token returns this tab to its seat after a reload.
    if (arriving) {
      dataset.doing = "online";
      setText("hint", "");
      setUrlParams({ room: room.code });
      showInvite();
    }
    draw();
    if (!room.playing && (arriving || (ended && dataset.screen !== "results"))) {
      releaseInput("menu");
      show("lobby");
    }
  },
  started: () => state() === "playing" || requestPlay("invited"),
  left({ text }, game) {
    if (!peerRoom || peerRoom.isLinked) return onLeft(text);
    room = undefined;
    waitForHost(game);
  },
  departed: () => room && ((room = undefined), leavePeers()),
};

addEventListener("leave", () => {
  room = undefined;
  ownArena.clear();
  leavePeers();
  for (const id of ["hint", "room-remark", "next-match"]) setText(id, "");
});
addEventListener("roomfailure", ({ detail }) => onLeft(detail));
element("share-invite").hidden = !navigator.canShare?.({ url: location.href });
element("allow-models").addEventListener("change", ({ target }) => send("AllowModels", target.checked));
element("wear-online").addEventListener("change", ({ target }) => updateSettings({ wear_online: target.checked }));
watchSettings(({ wear_online }) => (element("wear-online").checked = wear_online));
element("room-name").addEventListener("change", ({ target: { value: name } }) => {
  updateSettings({ name });
  send("Rename", name);
});
onClicks({
  "copy-invite": ({ target }) => copyFrom(element("invite"), target),
  "share-invite": shareInvite,
  "room-leave": leave,
  "room-start": () => send("Start"),
  "room-ready": () => send("SetReady", !ownPerson().ready),
  "room-shuffle": () => send("Shuffle"),
  "invite-qr": ({ target }) => target.classList.toggle("large"),
  "room-return": () => (showPlayPrompt("Resume"), resume()),
  "results-room": () => show("lobby"),
});
