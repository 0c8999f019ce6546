"""The `tail` benchmark must keep what the game makes slow, and drop only what the machine does."""

from tools.bench.tail import summary


def pages_with_slow_frames(*slow):
    return [[20.0 if frame in frames else 5.0 for frame in range(1000)] for frames in slow]


def test_frames_that_are_slow_in_most_pages_count():
    assert summary(pages_with_slow_frames(range(20), range(20), ()))["p99_over_median"] == 4


def test_stalls_that_hit_each_page_elsewhere_show_only_in_single_pages():
    found = summary(pages_with_slow_frames(range(20), range(100, 120), range(500, 520)))
    assert found["p99_over_median"] == 1 and found["single_page_p99_over_median"].startswith("4")
