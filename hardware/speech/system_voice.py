"""Record standard input in the voice of Windows or macOS: `python system_voice.py LANGUAGE FILE`.

This is a program of its own because the systems' speech needs a process's main thread, which Kivy has.
"""

import sys

import pyttsx3

WORDS_PER_MINUTE = 170
# macOS lists its joke voices and its old robotic ones among the others.
LAST_RESORTS = ("com.apple.speech.synthesis.voice.", "com.apple.eloquence.")


def record(text: str, language: str, path: str) -> None:
    """Use the owner's own choice of voice if it speaks the language, and otherwise another that does."""
    engine = pyttsx3.init()
    usual = engine.getProperty("voice")
    able = [
        voice.id
        for voice in engine.getProperty("voices")
        if any(str(spoken).lower().startswith(language) for spoken in voice.languages)
    ]
    if not able:
        sys.exit(f"this system has no voice for the language {language}")
    engine.setProperty("voice", min(able, key=lambda one: (one != usual, one.startswith(LAST_RESORTS))))
    engine.setProperty("rate", WORDS_PER_MINUTE)
    engine.save_to_file(text, path)
    engine.runAndWait()


if __name__ == "__main__":
    record(sys.stdin.buffer.read().decode(), *sys.argv[1:])
