"""Two tabs take random actions on one storage, while writes fail and tabs reload. Nothing that anyone did is lost.

Each piece of work is unique, so it can be looked for afterwards. It may go only if someone has deleted it, or if its
tab was reloaded while it still said that work was unsaved, or before a write had finished.
"""

import json
from collections import Counter
from itertools import count
from random import Random

import pytest
from msgspec.structs import replace

from game import tasks
from game.content.level import Ball, Level
from game.content.level_reader import parse_level
from game.errors import UserError
from game.store.storage import Item
from game.store.store import Store
from tests.support.storage import Connection, Disk

OWN_SETTINGS = ("sensitivity", "volume"), ("render_scale", "music_volume")  # of each tab
FROM_A_NEWER_RELEASE = {"format": 1, "language": "de", "match": {"mode": "hill", "rules": "moon"}}


class Tab:
    def __init__(self, world, number):
        self.world, self.number, self.random = world, number, world.random
        self.load()

    def load(self):
        self.connection = Connection(self.world.disk)
        self.store = Store(self.connection, clock=self.world.disk.clock)
        self.level = self.draft = None
        self.work, self.settings = set(), {}  # since the last moment at which all was saved
        self.is_undoing = False  # A reload before Undo has been saved would leave the deletion standing.
        self.run(self.store.open())

    def run(self, coroutine):
        async def reporting():
            try:
                await coroutine
            except UserError:  # The player is told that it did not happen.
                return

        tasks.start(reporting())

    def bank(self):
        """All that this tab has done is promised to last, once it is idle and shows no warning."""
        if not self.connection.waiting and not self.store.unsaved():
            self.world.promised |= self.work
            self.world.settings |= self.settings
            self.work, self.settings, self.is_undoing = set(), {}, False

    def reload(self):
        self.world.doubtful_settings |= set(self.settings)
        self.load()

    def any_key(self, collection):
        keys = [item.key for item in collection.newest_first()]
        return self.random.choice(keys) if keys else "none"

    def new_arena(self):
        self.level = Level(1, "New")
        self.draft = self.store.arenas.new_draft(self.level)

    def open_arena(self):
        async def opening(key):
            self.level, self.draft = await self.store.arenas.open(key)

        self.run(opening(self.any_key(self.store.arenas)))

    def edit(self):
        if not self.draft or self.draft.is_deleted:
            self.new_arena()
        self.work.add(("ball", mark := next(self.world.marks)))
        self.level = replace(self.level, name=self.draft.name, ball=(*self.level.ball, Ball((mark, 0, 0))))
        self.store.arenas.save(self.draft, self.level)

    def rename(self):
        self.run(self.store.arenas.rename(self.any_key(self.store.arenas), f"Name {next(self.world.marks)}"))

    def copy(self):
        self.run(self.store.arenas.copy(self.any_key(self.store.arenas)))

    def delete_and_undo(self):
        """It stays deleted for a while, as far as the other tab can see."""

        async def both(collection, key):
            await collection.delete(key)
            if self.random.random() < 0.5:
                await self.store.queue.settled(collection.kind, key)
            collection.undelete(key)

        collection, self.is_undoing = self.random.choice([self.store.arenas, self.store.models]), True
        self.run(both(collection, self.any_key(collection)))

    def import_model(self):
        self.work.add(("model", mark := next(self.world.marks)))
        self.store.models.keep("model", b"%d" % mark)

    def star_a_replay(self):
        async def starring(key, mark):
            await self.store.replays.star(key, True)
            self.work.add(("replay", mark))

        mark = next(self.world.marks)
        self.run(starring(self.store.replays.save(self.store.replays.new_start(), 1, "Starred", b"%d" % mark), mark))

    def play(self):
        def counted(progress):
            return replace(progress, records=progress.records | {f"match {mark}": 1})

        self.work.add(("match", mark := next(self.world.marks)))
        self.store.progress.change(counted)
        self.store.replays.save(self.store.replays.new_start(), 1, "Match", b"0")

    def change_a_setting(self):
        name, value = self.random.choice(OWN_SETTINGS[self.number]), self.random.uniform(0.1, 1)
        self.settings[name] = value
        self.world.doubtful_settings.discard(name)
        self.store.settings.change(lambda settings: replace(settings, **{name: value}))

    def refresh(self):
        for refresh in (self.store.refresh_documents, self.store.arenas.refresh, self.store.models.refresh):
            self.run(refresh())


class World:
    def __init__(self, seed):
        self.random, self.marks, self.disk = Random(seed), count(1), Disk()
        self.disk.items["document", "settings"] = Item("settings", json.dumps(FROM_A_NEWER_RELEASE).encode())
        self.promised, self.settings, self.doubtful_settings = set(), {}, set()
        self.tabs = [Tab(self, number) for number in range(2)]

    def step(self):
        random, tab = self.random, self.random.choice(self.tabs)
        actions = [tab.edit] * 6 + [tab.open_arena, tab.refresh, tab.play, tab.change_a_setting] * 2
        actions += [tab.new_arena, tab.rename, tab.copy, tab.delete_and_undo, tab.import_model, tab.star_a_replay]
        if (chance := random.random()) < 0.03:
            self.disk.capacity, self.disk.is_blocked = random.choice([(0, False), (1e9, True), *[(1e9, False)] * 3])
        elif chance < 0.05 and not tab.is_undoing:
            tab.reload()
        elif chance < 0.1:
            tab.store.advance(60)
        elif chance < 0.45:
            random.choice(actions)()
        elif chance < 0.55:
            tab.connection.drain()
        elif tab.connection.waiting:
            tab.connection.step()
        tab.bank()

    def heal(self):
        self.disk.capacity, self.disk.is_blocked = 1e9, False
        for tab in self.tabs * 2:
            tab.store.advance(60)
            tab.connection.drain()
            tab.bank()

    def stored_work(self):
        store = self.disk.open_store()
        balls = {("ball", ball.position[0]) for data in self.disk.data("arena") for ball in parse_level(data).ball}
        starred = [item for (kind, _), item in self.disk.items.items() if kind == "replay" and item.marked]
        files = {("model", int(data)) for data in self.disk.data("model")} | {("replay", int(i.data)) for i in starred}
        return balls | files | {("match", int(key.split()[1])) for key in store.progress.value.records}


@pytest.mark.parametrize("first_seed", range(0, 200, 50))
def test_two_tabs_random_actions_failed_writes_and_reloads_lose_nothing(first_seed):
    kinds = Counter()
    for seed in range(first_seed, first_seed + 50):
        world = World(seed)
        for _ in range(400):
            world.step()
        world.heal()
        assert not any(tab.store.unsaved() or tab.work for tab in world.tabs), seed
        assert world.promised - world.stored_work() == set(), seed
        stored = json.loads(world.disk.items["document", "settings"].data)
        certain = {name: value for name, value in world.settings.items() if name not in world.doubtful_settings}
        assert stored.items() >= (FROM_A_NEWER_RELEASE | certain).items(), seed
        kinds.update(kind for kind, _ in world.promised)
    assert len(kinds) == 4 and min(kinds.values()) > 50
