"""Recording, watching and sharing a replay, in real Chromium."""

from game.paths import ROOT
from game.replay import replay_file
from tools.chromium import open_game
from tools.page_objects import Player, press_in_more

STORED = ROOT / "tests" / "stored" / "format-1.replay"
ELEVEN_OLD_ONES = """() => new Promise((resolve) => {
  indexedDB.open("dodgeball", 1).onsuccess = ({ target }) => {
    const transaction = target.result.transaction("files", "readwrite");
    for (let time = 1; time <= 11; time++) {
      const about = { format: 1, key: `${time}`, title: `<b>${time}`, time, starred: time === 1 };
      transaction.objectStore("files").put({ ...about, data: new Uint8Array() }, `replay.${time}`);
    }
    transaction.oncomplete = resolve;
  };
})"""


def test_a_match_is_kept_among_the_last_ten_and_a_clip_of_a_file_becomes_a_link_and_a_video(page, address):
    open_game(page, address, "play=match&bots=1&seed=1&scale=0.25")
    page.evaluate(ELEVEN_OLD_ONES)
    (player := Player(page)).lock()
    player.wait("s.t > 10.5", 90)
    page.evaluate("document.exitPointerLock()")
    page.click("#leave")
    press_in_more(page, "#go-replays")
    page.wait_for_selector("#replay-list >> text=Classic, 1 a side")
    assert page.locator("#replay-list bdi").all_inner_texts()[1:] == [f"<b>{time}" for time in (*range(11, 2, -1), 1)]
    page.locator("#replay-list >> text=Watch").last.click()
    page.wait_for_selector("#notice >> text=it is not a replay")
    page.locator("#replay-list >> text=Watch").first.click()
    player.wait("s.replay?.length > 10")

    page.click("#viewer-leave")
    page.set_input_files("#files", STORED)
    player.wait("s.replay?.length === 7")
    page.click("#viewer-share")
    page.wait_for_function("document.getElementById('clip-link').value")
    link = page.input_value("#clip-link")
    assert replay_file.from_link(link.partition(replay_file.LINK_MARK)[2]).length == 420
    page.fill("#playhead", "300")
    player.wait("s.replay.seconds === 5 && !s.replay.playing")
    with page.expect_download(timeout=90_000) as download:
        page.click("#save-video")
    video = download.value.path().read_bytes()
    assert len(video) > 20_000 and (b"A_OPUS" in video[:2000] or b"mp4a" in video)

    page.click("#viewer-leave")
    page.evaluate("(link) => (location.hash = new URL(link).hash)", link)
    player.wait("s.replay?.playing && s.players.length === 4")
