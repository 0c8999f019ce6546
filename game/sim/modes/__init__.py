"""The game modes, one to a file. docs/playing.md tells their rules as a player meets them."""

from game.sim.match.mode import Mode
from game.sim.modes import brawl, classic, free_for_all, hill, king, waves

MODES: dict[str, type[Mode]] = {
    mode.name: mode
    for mode in (classic.Classic, brawl.Brawl, free_for_all.FreeForAll, hill.Hill, king.King, waves.Waves)
}
