// The Play online screen: quick play, the list of open rooms, a new room, a room code, or an invite link.

import { create, createButton, dataset, element, onClicks, setText } from "../dom.mjs";
import { server } from "./websocket.mjs";
import { canPlayOnline, join } from "./joining.mjs";
import { updateSettings, watchSettings } from "../storage/settings.mjs";

const REFRESH_INTERVAL = 3000; // milliseconds
let listed;

function roomRow({ code, mode, arena, size, people, free }) {
  const button = (label, watch) => createButton(label, () => join(code, watch));
  const about = `${size}-a-side ${mode}, ${arena}: ${people} ${people === 1 ? "person" : "people"}`;
  return create("div", {}, about, create("span", {}, ...(free ? [button("Join", false)] : []), button("Watch", true)));
}

async function listRooms() {
  const rooms = await fetch(new URL("rooms", server)).then((response) => response.json()).catch(() => null);
  if (JSON.stringify(rooms) === listed) return;
  listed = JSON.stringify(rooms);
  const empty = "No rooms are open. Quick play opens one, with bots until others come.";
  const placeholder = create("p", { className: "about" }, rooms ? empty : "The server cannot be reached.");
  element("open-rooms").replaceChildren(...(rooms?.length ? rooms.map(roomRow) : [placeholder]));
}

element("go-online").hidden = element("go-friends").hidden = !canPlayOnline;
onClicks({ "quick-play": () => join("quick"), "new-room": () => join("new"), "go-friends": () => join("new") });
if (server) {
  onClicks({ "go-online": listRooms });
  setInterval(() => dataset.screen === "online" && listRooms(), REFRESH_INTERVAL);
} else {
  for (const id of ["go-online", "online-title"]) setText(id, "Join a room");
  element("server-rooms").hidden = true;
}
element("code-form").addEventListener("submit", () => join(element("room-code").value));
element("own-name").addEventListener("input", ({ target }) => updateSettings({ name: target.value }));
watchSettings(({ name }) => element("own-name").value === name || (element("own-name").value = name));

const invitedRoom = new URLSearchParams(location.search).get("room");
if (invitedRoom) join(invitedRoom);
