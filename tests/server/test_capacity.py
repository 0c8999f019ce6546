"""Tests admission by load. The rooms are real, and the clocks and the costs are simulated."""

from contextlib import ExitStack, suppress
from types import SimpleNamespace

import pytest

from game.match_setup import Setup
from game.net.messages import Configure, Hello, Leave, RequestRefused, Start
from game.net.room.demand import Demand
from game.physics.units import TICK, TICK_RATE
from game.problems import Code, Problem
from game.server.admission import Refused
from game.server.calibration import calibrate
from game.server.capacity import FULL_MATCH, Capacity
from game.server.load_meter import Costs, LoadMeter, TickSample
from game.server.options import Options
from game.server.redis_directory import Vacancy
from game.server.room_manager import RoomManager
from game.sim.match.match import Phase
from tests.server.support import run

# A full match costs 0.108 of a core, so five fit under a limit of 0.6.
CALIBRATED = Costs(seat=0.006, connection=0.003, worker_seat=0.006)


class Machine:
    """Runs a room manager on a simulated core, on which work takes exactly as long as the attributes say."""

    def __init__(self, max_load=0.6, timer_resolution=0.0, **options):
        self.seat, self.connection = CALIBRATED.seat, CALIBRATED.connection
        self.share = 1.0  # of the core, which other programs may also use
        self.now = self.cpu = self.due = 0.0
        self.late_ticks, self.meter = 0, LoadMeter(CALIBRATED)
        options = Options(max_per_address=1000, max_load=max_load, **options)
        self.manager = RoomManager(options, "here", self.meter, lambda: self.now, lambda: self.cpu, timer_resolution)
        self.timer_resolution = timer_resolution

    def open(self, size=6):
        room, received = run(self.manager.open(False, "someone")), []
        room.join(Hello("Host"), SimpleNamespace(post=received.append))
        for _ in range(2 * size - 1):
            room.join(Hello("Guest"), SimpleNamespace(post=[].append))
        room.handle_request(room.host, Configure(Setup(size=size)))
        room.received, room.tick = received, lambda: self._work(self.seat * 2 * size if room.match else 0)
        return room

    def fill(self):
        rooms = []
        with suppress(Refused):
            while len(rooms) < 100:
                rooms.append(self.open())
        return rooms

    def start(self, room):
        room.handle_request(room.host, Start())
        if room.match:
            room.match.phase = Phase.PLAY
        return room.match is not None

    def run(self, seconds):
        for _ in range(seconds * TICK_RATE):
            self._work(self.connection * sum(len(room.members) for room in self.manager.rooms.values() if room.match))
            self._sleep_until(self.due)
            self.due = self.manager.tick(self.due)
            self.late_ticks += self.now > self.due

    def _sleep_until(self, due):
        if due > self.now:
            self.now = due + (-due % self.timer_resolution if self.timer_resolution else 0)

    def _work(self, load):
        self.cpu += load * TICK
        self.now += load * TICK / self.share


def test_a_burst_of_lobbies_is_cut_to_those_that_can_all_play_on_time():
    machine = Machine()
    rooms = machine.fill()
    assert len(rooms) == 5 and all(map(machine.start, rooms))
    machine.run(20)
    assert (machine.late_ticks, machine.meter.load) == (0, pytest.approx(0.54))
    with pytest.raises(Refused, match=Code.NO_SPACE.sentence):
        machine.open()
    for member in rooms[0].members.copy():
        rooms[0].handle_request(member, Leave())
    machine.run(1)
    assert len(machine.fill()) == 1


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({}, 5),
        ({"seat": 0.018}, 2),
        ({"connection": 0.015}, 2),
        ({"share": 0.4}, 2),
        ({"seat": 0.002, "connection": 0.001}, 15),
    ],
    ids=["as calibrated", "a slow tick", "slow sockets", "a shared core", "faster than calibrated"],
)
def test_the_number_of_rooms_follows_what_is_measured(change, expected):
    machine = Machine()
    vars(machine).update(change)
    for _ in range(40):
        with suppress(Refused):
            assert machine.start(machine.open())
        machine.run(10)
    assert (len(machine.manager.rooms), machine.late_ticks) == (expected, 0)


def test_a_lobby_is_refused_its_start_if_the_core_has_slowed_since_it_opened():
    machine = Machine()
    first, second, third, *_ = machine.fill()
    machine.share = 0.4
    machine.start(first)
    machine.run(10)
    assert machine.start(second) and not machine.start(third)
    assert third.received[-1] == RequestRefused(Problem(Code.TOO_BUSY_TO_START))
    machine.share = 1.0
    machine.run(30)
    assert machine.start(third) and machine.late_ticks == 0


def test_small_matches_leave_space_for_more_rooms():
    machine = Machine()
    while machine.manager.vacancy().rooms:
        assert machine.start(machine.open(size=1))
    assert len(machine.manager.rooms) == 28


def test_repeated_late_ticks_stop_admission_but_one_stall_does_not():
    machine = Machine()
    machine.start(machine.open())
    waiting, spare = machine.open(), []
    for stall in (60.0, 0.0, 0.0, 0.05, 0.05, 0.05):
        machine.now += stall
        machine.run(1)
        spare.append(machine.manager.vacancy().rooms)
    assert spare[:3] == [3, 3, 3] and spare[-1] == 0 and not machine.start(waiting)
    machine.run(10)
    assert machine.start(waiting)


def test_a_coarse_timer_is_not_taken_for_lateness_but_too_much_work_still_is():
    machine = Machine(timer_resolution=1 / 64)
    assert machine.start(machine.open()) and machine.start(machine.open())
    machine.run(20)
    assert machine.late_ticks > 20  # by the exact clock
    assert not machine.meter.running_late and len(machine.fill()) == 3
    machine.share = 0.2
    machine.run(10)
    assert machine.meter.running_late


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"max_rooms": 2}, 2),
        ({"max_rooms": 50}, 5),
        ({"max_load": 0.25}, 2),
        ({"max_load": 0.01}, 1),
        ({"max_load": None, "max_rooms": 12}, 12),
    ],
)
def test_the_stricter_option_decides_and_an_idle_process_takes_one_match(options, expected):
    machine = Machine(**options)
    assert [machine.start(room) for room in machine.fill()] == [True] * expected


def test_a_burst_of_new_rooms_is_spread_over_the_peers_that_have_space():
    machine = Machine(max_rooms=1)
    manager = machine.manager
    manager.directory.vacancies = [Vacancy(owner, "", rooms) for owner, rooms in {"here": 9, "a": 1, "b": 2}.items()]
    assert manager.take_peer_vacancy() is None
    machine.open()
    assert [manager.take_peer_vacancy().owner for _ in range(3)] == ["b", "a", "b"]
    assert manager.take_peer_vacancy() is None


def test_a_full_process_relays_only_so_many_but_lets_a_player_return():
    machine, relayed = Machine(), 0
    assert all(map(machine.start, machine.fill()))
    with ExitStack() as stack:
        with pytest.raises(Refused, match="too busy for another player"):
            while relayed < 100:
                stack.enter_context(machine.manager.relaying(returning=False))
                relayed += 1
        stack.enter_context(machine.manager.relaying(returning=True))
    assert relayed in (34, 35)  # Each costs 0.006, and 0.21 is left.
    with machine.manager.relaying(returning=False):
        assert machine.manager.vacancy().rooms == 0


@pytest.mark.parametrize(("cores", "expected"), [(1, 1), (2, 3), (64, 13)])
def test_custom_levels_are_limited_by_their_measured_cost_and_the_cores(cores, expected):
    meter, custom = LoadMeter(CALIBRATED), FULL_MATCH._replace(custom_level=True)
    for _ in range(20 * TICK_RATE):
        meter.record_worker_tick(0.35 * TICK)
        meter.record(TickSample(0, 0, 0, 0, seats=0, worker_seats=12, connections=0, late=False))
    capacity, running = Capacity(meter, 0.6, lambda: cores), []
    while capacity.can_carry(custom, running):
        running.append(custom)
    assert len(running) == expected


def test_work_outside_the_matches_leaves_less_for_them():
    meter = LoadMeter(CALIBRATED)
    for _ in range(20 * TICK_RATE):
        meter.record(TickSample(0, 0, 0.3 * TICK, 0, seats=0, worker_seats=0, connections=0, late=False))
    capacity = Capacity(meter, 0.6)
    assert capacity.spare_rooms([]) == 2
    assert capacity.can_carry(Demand(12, 20), [FULL_MATCH]) and not capacity.can_carry(FULL_MATCH, [FULL_MATCH] * 2)


def test_calibration_turns_times_into_shares_of_a_core(monkeypatch):
    readings = iter(range(10**6))
    monkeypatch.setattr("game.server.calibration.perf_counter", lambda: 0.012 * next(readings))
    # A batch of 6 ticks or of 20 exchanges now takes 12 ms, and the ticks' margin is 1.5.
    assert run(calibrate()) == pytest.approx((0.015, 0.018, 0.015, 0))
