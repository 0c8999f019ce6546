"""Says in plain words why a bot has stopped."""

from game.coding.answers import Failure
from game.translation import N_, _

TOO_SLOW, DIED, NONSENSE = "KeyboardInterrupt", "Died", "Nonsense"  # kinds of failure

_SENTENCES = {
    TOO_SLOW: N_("The bot took too long to answer. Is there a loop that never ends?"),
    DIED: N_("The bot's Python has crashed."),
    NONSENSE: N_("The bot's answer is not an action that the game knows."),
    "MemoryError": N_("The bot has used up its memory. Is there a list that keeps growing?"),
    "RecursionError": N_("A function keeps calling itself, and never stops."),
    "SystemExit": N_("The bot has quit. To do nothing for a moment, return Action()."),
    "NoPlay": N_("There is no function called play. A bot needs one: def play(view):"),
    "NoAction": N_("play must return an Action, but it returned a {message}."),
    "SyntaxError": N_("Python cannot read this line. Look for a missing bracket, quote or colon ({message})."),
    "IndentationError": N_("This line has the wrong number of spaces at its start ({message})."),
    "TabError": N_("This line has the wrong number of spaces at its start ({message})."),
    "NameError": N_("Python does not know the name {name}. Check its spelling, and that it is set before this line."),
    "UnboundLocalError": N_("A variable is used before it is set. To keep one between calls, declare it global."),
    "AttributeError": N_("This has nothing called {name}. Check its spelling ({message})."),
    "NoneError": N_(
        "This is None, so it has no {name}. Helpers return None when there is nothing to find: check first."
    ),
    "ModuleNotFoundError": N_("There is no module called {name} here."),
    "ZeroDivisionError": N_("This divides by zero."),
    "IndexError": N_("This list does not have that many items. Is it empty?"),
    "KeyError": N_("This dictionary has no key {message}."),
    "TypeError": N_("A value here is of the wrong kind ({message})."),
    "ValueError": N_("A value here is wrong ({message})."),
}


def explain(failure: Failure) -> str:
    if sentence := _SENTENCES.get(failure.kind):
        text = _(sentence).format(message=failure.message, name=failure.name)
    else:
        text = f"{failure.kind}: {failure.message}"
    return _("Line {number}: {problem}").format(number=failure.line, problem=text) if failure.line else text
