"""Joins a room that has no server from a page that loads no game, so that one machine can be many people.

The page runs the site's own transport. Its election runs natively, at the other end of a WebSocket.
"""

import json

from aiohttp import web

from game.platform.browser.election import PageElection

# For Page.evaluate, on any page of the site. It sets `room`, the PeerRoom, and `seen`, what that has reported.
# `greeting` is the bytes of a Hello, if the page is to become a member of the room by itself.
JOIN = """async ({ code, election, isNew = false, lastGeneration, greeting }) => {
  const { PeerRoom } = await import("./peers.mjs");
  const socket = new WebSocket(election), answers = [];
  await new Promise((resolve) => (socket.onopen = resolve));
  socket.onmessage = ({ data }) => answers.shift()(data);
  const ask = (...question) => new Promise((resolve) => (answers.push(resolve), socket.send(JSON.stringify(question))));
  window.seen = { problem: "", notices: [] };
  window.room = new PeerRoom(code, {
    isNew,
    lastGeneration,
    archive: "",
    createElection(arrival) {
      socket.send(arrival);
      return { handle: (event) => ask(null, event), receive: ask };
    },
    remember() {},
    onProblem: (text) => (seen.problem = text),
    onNotice: (text) => seen.notices.push(text),
    onFailure: reportError,
  });
  let link;
  setInterval(() => {
    if (!greeting || !room.isOpen || (link && !link.isClosed())) return;
    link = room.connect();
    link.send(new Uint8Array(greeting), true);
  }, 100);
}"""


async def run_election(request: web.Request) -> web.WebSocketResponse:
    """The handler for the WebSocket whose URL is JOIN's `election`."""
    await (page := web.WebSocketResponse(compress=False)).prepare(request)
    election = PageElection(await page.receive_str())
    async for message in page:
        peer, text = json.loads(message.data)
        await page.send_str(election.handle(text) if peer is None else election.receive(peer, text))
    return page
