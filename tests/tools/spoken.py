"""Print all that is said in a whole game: `python -m tests.tools.spoken --language fr --seed 1`."""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.narration.narrator import Amount
from companion.text import LANGUAGES
from tests.support.audience import FAMILY, watch
from tests.support.household import Household


def main(folder, language, seed, players, narration):
    household, turn = Household(folder, cameras=()), None
    household.app.start()
    household.app.change_setting("narration", narration)
    for view, story, sounds in watch(household, seed, FAMILY[-players:], language):
        if sounds.line or sounds.idols_line:
            heading = "" if view.state.turn == turn else view.state.turn
            turn = view.state.turn
            print(f"{heading:>4}  {sounds.line}" + f"  [{', '.join(sounds.cues)}]" * bool(sounds.cues))
        if sounds.idols_line:
            print(f"      VUL-KAR, {story.mood}: {sounds.idols_line}")
    household.app.close()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--language", choices=LANGUAGES, default="fr")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--players", type=int, choices=(2, 3, 4), default=4)
    parser.add_argument("--narration", choices=list(Amount), default=Amount.FULL)
    with TemporaryDirectory() as scratch:
        main(Path(scratch), **vars(parser.parse_args()))
