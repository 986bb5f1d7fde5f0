"""How many spoken words a speech recogniser gets wrong: `python -m tests.tools.hearing --language fr`.

The lines are drawn by a seed from all that is said in a few whole games, and from the guided game's lessons.
Each is recorded just as the table plays it, and heard by Whisper small, which is downloaded on first use.
It needs the extra `hearing`. That is a model's ear, with no screen to help it, and not a child's.
"""

import argparse
import re
import unicodedata
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import numpy as np
from num2words import num2words
from scipy.signal import resample_poly

from companion.text import LANGUAGES, Catalogue
from companion.ui.lessons import PICTURES
from companion.ui.sound.speech_queue import LineKind, wav_of_line
from hardware.audio import RATE
from hardware.speech.synthesiser import plain_text
from hardware.speech.voices import voices_for
from tests.support.audience import FAMILY, watch
from tests.support.household import Household
from tests.support.listening import samples_of

MODEL, MODELS_RATE = "openai/whisper-small", 16000
GAMES = 3


def all_that_is_spoken(language):
    """Map each different line to its kind. Lines that differ only in a name or a number count as one."""
    catalogue = Catalogue(language)
    names = "|".join(catalogue.names(FAMILY))
    said = [(catalogue(f"guide.{lesson}"), LineKind.PROMPT) for lesson in PICTURES]
    with TemporaryDirectory() as folder:
        household = Household(Path(folder), cameras=())
        household.app.start()
        for seed in range(GAMES):
            for _, _, sounds in watch(household, seed, language=language):
                said += [(sounds.line, LineKind.PROMPT), (sounds.idols_line, LineKind.IDOL)]
        household.app.close()
    return dict({re.sub(rf"{names}|\d+", "", line): (line, kind) for line, kind in said if line}.values())


def words_of(text, language):
    """Split a text into words, without case, accents or punctuation, and with numbers spelt out."""
    text = re.sub(r"\d+", lambda number: f" {num2words(int(number[0]), lang=language)} ", text)
    letters = unicodedata.normalize("NFKD", text.lower().replace("œ", "oe"))
    return re.findall(r"[a-z]+", "".join(letter for letter in letters if not unicodedata.combining(letter)))


def mistakes(said, heard):
    """Count the words that were changed, dropped or added."""
    costs = list(range(len(heard) + 1))
    for row, word in enumerate(said, 1):
        above, costs = costs, [row]
        for column, other in enumerate(heard):
            costs.append(min(above[column] + (word != other), above[column + 1] + 1, costs[-1] + 1))
    return costs[-1]


def recogniser(language):
    """Return a function from a WAV file's content to the words that Whisper hears in it."""
    import torch
    from transformers import WhisperForConditionalGeneration, WhisperProcessor, logging

    logging.set_verbosity_error()
    processor = WhisperProcessor.from_pretrained(MODEL)
    model = WhisperForConditionalGeneration.from_pretrained(MODEL, dtype=torch.float32)

    def hear(wav):
        sound = np.pad(resample_poly(samples_of(wav), MODELS_RATE, RATE), MODELS_RATE // 4)
        features = processor(sound, sampling_rate=MODELS_RATE, return_tensors="pt").input_features
        tokens = model.generate(features, language=language, task="transcribe", max_new_tokens=90)
        return processor.batch_decode(tokens, skip_special_tokens=True)[0].strip()

    return hear


def main(language, seed, lines, voice, piper):
    chosen = next(one for one in voices_for(language, piper) if voice.lower() in one.name.lower())
    spoken, hear = all_that_is_spoken(language), recogniser(language)
    tallies = {kind: np.zeros(2, int) for kind in (LineKind.PROMPT, LineKind.IDOL)}
    for line in Random(seed).sample(sorted(spoken), lines):
        heard = hear(wav_of_line(_Only(chosen), line, language, spoken[line]))
        wrong = mistakes(said := words_of(line, language), words_of(heard, language))
        tallies[spoken[line]] += wrong, len(said)
        if wrong:
            print(f"{wrong:2} of {len(said):2}  {line}\n   heard  {heard}", flush=True)
    print(f"{chosen.name}, {lines} of {len(spoken)} lines in {language}, seed {seed}. Words wrong:")
    rows = {
        "the referee": tallies[LineKind.PROMPT],
        "Vul-Kar": tallies[LineKind.IDOL],
        "all": sum(tallies.values()),
    }
    for name, (wrong, words) in rows.items():
        print(f"  {name}: {wrong} of {words}, {wrong / max(words, 1):.1%}")


class _Only:
    """A synthesiser that has one voice, and fails if that does."""

    def __init__(self, voice):
        self._voice = voice

    def record(self, text, language):
        return self._voice.record(plain_text(text))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--language", choices=LANGUAGES, default="fr")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--lines", type=int, default=30)
    parser.add_argument("--voice", default="", help="a part of its name; the default is the best installed")
    parser.add_argument("--piper", type=Path, default=Path("voices"), help="a folder of Piper voices")
    main(**vars(parser.parse_args()))
