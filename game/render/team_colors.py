"""Each team's colours. A free-for-all has a team for each player, and none is the colour of a ball."""

from game.render.lighting import rgb

# By team, as in TEAMS: the jersey, the shorts, and a tint that reads on the HUD's dark labels.
KITS = (
    ("#1952d3", "#15296b", "#7dbeff"),
    ("#ff9c2a", "#6e2a0c", "#ffa555"),
    ("#22a845", "#14602c", "#7be08f"),
    ("#9448e0", "#4f2483", "#d0a6ff"),
    ("#e42b2b", "#7f1616", "#ff9a94"),
    ("#10a09a", "#0b5654", "#5fdcd2"),
    ("#a6dc28", "#587a14", "#cdf26b"),
    ("#92602f", "#513318", "#dcb486"),
    ("#23348c", "#141d4d", "#aab6ff"),
    ("#4fd4f5", "#1f7590", "#a5ecff"),
    ("#8f1f48", "#4d1027", "#f2a0bc"),
    ("#858a2c", "#474a16", "#cfd27e"),
)
TEAM_COLORS = tuple(rgb(jersey) for jersey, _, _ in KITS)
NO_TEAM_COLOR = rgb("#e09cff")  # of a zone that nobody holds. It reads on grass, and on a dark label.
TEAM_TINTS = tuple(rgb(tint) for _, _, tint in KITS)
