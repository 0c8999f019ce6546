"""Reading a room's code as people type and paste it."""

import pytest

from game.errors import UserError
from game.net.messages import NEW, QUICK
from game.net.room_code import PEER_CODE_LENGTH, SERVER_CODE_LENGTH, read_code


@pytest.mark.parametrize("length", [SERVER_CODE_LENGTH, PEER_CODE_LENGTH])
@pytest.mark.parametrize(
    "form",
    [
        "{0}{1}",
        " {0} {1} ",
        "{0}.{1}.",
        "{0}-{1}, see you there",
        "“{0}\u00a0{1}”",
        "https://example.org/play/?scale=1&room={0}{1}#top",
        "Come to https://example.org/?room={0}{1}. It starts at 8",
        "https://example.org/?room={0}%20{1}&fbclid=x",
    ],
)
def test_a_code_reads_whatever_is_in_it_or_round_it(form, length):
    code = "ABCD2345EFGH6789"[:length]
    assert read_code(form.format(code[:3].lower(), code[3:]), length) == code


@pytest.mark.parametrize("request_", [NEW, QUICK])
def test_the_words_that_ask_for_a_room_are_kept(request_):
    assert read_code(request_.upper(), SERVER_CODE_LENGTH) == request_


@pytest.mark.parametrize("text", ["", " . ", "https://example.org/?room="])
def test_no_code_is_an_error(text):
    with pytest.raises(UserError, match="has 5 letters"):
        read_code(text, SERVER_CODE_LENGTH)
