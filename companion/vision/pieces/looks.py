"""How alike two pieces look, allowing for what light does to one piece."""

from collections.abc import Mapping, Sequence
from itertools import combinations

import numpy as np
from numpy.typing import ArrayLike

from calibration.arrays import Array
from calibration.model import Look
from companion.vision.pieces.detector import Detection

DARK_FLOOR = 16  # added before taking logarithms, so that noise in the dark is not taken for colour
# Standard deviations. Raising them forgives more light, and tells fewer pawns apart.
# Shade and glare change a colour's lightness and strength far more than its hue.
LIGHTNESS, WIDTH = 0.3, 0.22  # logarithms
HUE, HUE_PER_STRENGTH = 0.04, 0.08
STRENGTH, STRENGTH_PER_STRENGTH = 0.06, 0.14
TAILS = 5  # degrees of freedom: a few pictures are much further off than the rest
ALIKE = 0.25  # the likeness from which the owner is warned that two pawns may be mistaken for each other
# A thing whose darkest channel lies between these levels is partly, and then wholly, open to being a pawn
# under a lamp's reflection. Lowering them sees through fainter glare, and lets pale things rival dark pawns.
WASHED_OUT = (150, 190)
# Two parts of a thing are one paint and its sheen if they differ by less than this, and every channel by
# this share of the most. Loosening them hides a dull pawn that is mostly behind a token.
SHEEN, EVEN_SHEEN = 60, 0.4

_HUES = np.exp(2j * np.pi * np.array([2, 1, 0]) / 3)  # of blue, green and red


def likeness(colours: ArrayLike, widths_mm: ArrayLike, look: Look) -> Array:
    """Score colours and widths from 1, for a thing that looks just as that piece was taught, down to 0."""
    return _likeness(colours, widths_mm, look.colour, look.width_mm or np.nan)


def resemblances(things: Sequence[Detection], looks: Sequence[Look]) -> Array:
    """Return three likenesses for each look and thing: whole, in the better part, and through glare."""
    colours = np.reshape([(thing.colour, *thing.two_colours) for thing in things], (-1, 3, 3)).swapaxes(0, 1)
    widths = np.array([thing.width_mm for thing in things])
    taught = np.reshape([look.colour for look in looks], (-1, 1, 1, 3))
    taught_widths = np.reshape([look.width_mm or np.nan for look in looks], (-1, 1, 1))
    result = _likeness(colours, widths, taught, taught_widths)
    step = (colours[1] - colours[2]) * np.sign((colours[1] - colours[2]).sum(axis=1, keepdims=True))
    is_a_sheen = (step.max(axis=1) < SHEEN) & (step.min(axis=1) > EVEN_SHEEN * step.max(axis=1))
    result[:, 1], result[:, 2] = np.where(is_a_sheen, result[:, 0], result[:, 1:].max(axis=1)), 0
    if (washed_out := np.interp(colours[0].min(axis=1), WASHED_OUT, (0, 1))).any():
        # A reflection takes every colour the same share of the way to white. Little tint is left, so it
        # must match more closely than usual, or any white thing would do.
        left = np.minimum((255 - colours[0]).sum(axis=1) / np.maximum((255 - taught).sum(axis=3), 1), 1)
        veiled = 255 - left[..., None] * (255 - taught)
        result[:, 2:] = washed_out * _likeness(colours[0], widths, veiled, taught_widths) ** 2
    return result


def _likeness(colours: ArrayLike, widths_mm: ArrayLike, taught: ArrayLike, taught_widths: ArrayLike) -> Array:
    (lightness, tints), (taught_lightness, tint) = _tone(colours), _tone(taught)
    strength = np.sqrt(abs(tints) * abs(tint))
    errors = [
        (lightness - taught_lightness) / LIGHTNESS,
        (abs(tints) - abs(tint)) / (STRENGTH + STRENGTH_PER_STRENGTH * (abs(tints) + abs(tint)) / 2),
        2 * strength * np.sin(np.angle(tints * tint.conjugate()) / 2) / (HUE + HUE_PER_STRENGTH * strength),
    ]
    wider = np.log(np.divide(np.maximum(widths_mm, 1), taught_widths)).clip(-0.6, 0.6)
    errors.append(np.where(np.isnan(wider), 0, wider / WIDTH))
    return np.asarray((1 + sum(error**2 for error in errors) / TAILS) ** -(TAILS / 2 + 2))


def _tone(colours: ArrayLike) -> tuple[Array, Array]:
    """Return the logarithm of the lightness, and the tint as a complex number: its angle is the hue."""
    channels = np.asarray(colours)
    brightest = channels.max(axis=-1, initial=0) + float(DARK_FLOOR)
    return np.log(brightest), channels @ _HUES / brightest


def too_alike(pawns: Mapping[str, Look]) -> list[tuple[str, str]]:
    """Return the pairs of pawns that the camera may confuse."""
    return [
        (one, other)
        for (one, look), (other, rival) in combinations(pawns.items(), 2)
        if likeness(look.colour, look.width_mm or rival.width_mm or 1, rival) > ALIKE
    ]
