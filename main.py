"""The entry point. The page awaits `main`, and `python main.py` opens the desktop window."""


async def main() -> None:
    from game.platform.browser.start import start

    await start()


if __name__ == "__main__":
    from game import cli

    raise SystemExit(cli.main())
