#!/usr/bin/env python3
"""Synthesizes the starter universe's sounds. The Reach runs on flame and brass, so each is made of
breath (filtered noise) and bells, and the bells are all in D major pentatonic."""

import math
import random
import struct
import wave
from itertools import zip_longest
from pathlib import Path

RATE = 44100  # The only rate that the game plays.
FOLDER = Path(__file__).resolve().parent.parent / "starter" / "sounds"
D3, A3, D4, FS4, A4, D5, A5, B5, D6 = 146.8, 220, 293.7, 370, 440, 587.3, 880, 987.8, 1174.7


def glide(seconds, start, end):
    """A frequency for each sample, moving by equal musical steps."""
    count = round(seconds * RATE)
    return [start * (end / start) ** (index / count) for index in range(count)]


def tone(seconds, start, end=None):
    phase, samples = 0.0, []
    for frequency in glide(seconds, start, end or start):
        phase += math.tau * frequency / RATE
        samples.append(math.sin(phase))
    return samples


def breath(seconds, start, end=None, width=1.0):
    """Noise through a band-pass filter whose middle glides. A smaller width whistles."""
    dice, low, band, samples = random.Random(start), 0.0, 0.0, []
    for frequency in glide(seconds, start, end or start):
        step = 2 * math.sin(math.pi * frequency / RATE)
        low += step * band
        band += step * (dice.uniform(-1, 1) - low - width * band)
        samples.append(band)
    return level(samples, 1)


def bell(seconds, pitch):
    """The higher overtones of a bell are quieter, and die sooner."""
    overtones = [(1, 1), (2, 0.5), (3.01, 0.25), (4.17, 0.15), (5.43, 0.08)]
    return mix(
        *(
            level(struck(tone(seconds / ratio**0.6, pitch * ratio)), gain)
            for ratio, gain in overtones
        )
    )


def struck(samples):
    """Begins within two milliseconds, and dies away to nothing."""
    last = len(samples) - 1
    return [
        sample * min(1, index / 88) * math.exp(-4 * index / last) * (1 - index / last)
        for index, sample in enumerate(samples)
    ]


def swell(samples, peak):
    """Is loudest at that share of its length."""
    shares = (index / (len(samples) - 1) for index in range(len(samples)))
    return [
        sample * min(share / peak, (1 - share) / (1 - peak)) ** 2
        for share, sample in zip(shares, samples)
    ]


def looped(samples):
    """Fades the last tenth of a second into the first, so that it repeats with no click."""
    overlap = RATE // 10
    body, tail = samples[:-overlap], samples[-overlap:]
    for index, sample in enumerate(tail):
        angle = math.pi / 2 * index / overlap
        body[index] = body[index] * math.sin(angle) + sample * math.cos(angle)
    return body


def after(seconds, samples):
    return [0.0] * round(seconds * RATE) + samples


def level(samples, peak):
    gain = peak / max(map(abs, samples))
    return [sample * gain for sample in samples]


def mix(*parts):
    return [sum(column) for column in zip_longest(*parts, fillvalue=0.0)]


def chime(gap, seconds, *pitches):
    return level(mix(*(after(gap * at, bell(seconds, it)) for at, it in enumerate(pitches))), 1)


# Each with its peak.
# A name that ends in ~ loops, and its tones fit its length a whole number of times.
SOUNDS = {
    # The game plays these by name.
    "takeoff": (
        0.45,
        mix(swell(breath(1.2, 120, 900), 0.4), level(chime(0.13, 0.8, D4, A4, D5), 0.7)),
    ),
    "landing": (
        0.45,
        mix(swell(breath(0.8, 800, 110), 0.2), after(0.2, chime(0.16, 0.8, A4, FS4, D4))),
    ),
    "alarm": (0.5, chime(0.15, 0.5, A5, A5, B5, B5)),
    "hyperdrive": (
        0.5,
        mix(
            swell(breath(1.9, 150, 3000, 0.4), 0.85),
            level(swell(tone(1.9, D3 / 2, D5), 0.85), 0.4),
            after(1.6, level(chime(0.04, 0.9, D5, A5), 0.7)),
        ),
    ),
    "hyperdrive in": (
        0.25,
        mix(swell(breath(0.8, 2400, 160, 0.4), 0.1), level(bell(0.8, A3), 0.4)),
    ),
    "hyperdrive out": (0.25, swell(breath(1.0, 160, 2400, 0.4), 0.85)),
    "scan~": (0.15, mix(swell(tone(0.15, D6), 0.2), after(0.15, swell(tone(0.15, A5), 0.2)))),
    # The data names these.
    "engine~": (
        0.22,
        mix(looped(mix(breath(1.1, 110), level(breath(1.1, 480), 0.2))), level(tone(1, 55), 0.3)),
    ),
    "flashpan~": (0.3, looped(mix(breath(0.7, 240), level(breath(0.7, 1500), 0.4)))),
    "beam~": (
        0.16,
        mix(
            tone(0.5, 294),
            tone(0.5, 296),
            level(tone(0.5, 880), 0.4),
            level(looped(breath(0.6, 3500, width=0.2)), 0.4),
        ),
    ),
    "flint": (0.3, mix(struck(breath(0.04, 4200)), level(struck(tone(0.16, D6 * 1.5, D4)), 0.6))),
    "cinder": (0.35, mix(struck(breath(0.18, 1300, 300)), struck(tone(0.14, A3, 70)))),
    "firefly": (0.35, mix(swell(breath(0.6, 500, 3200, 0.3), 0.15), struck(tone(0.1, D3, 60)))),
    "puff": (0.25, swell(breath(0.16, 3000, 900), 0.1)),
    "tick": (0.2, mix(struck(breath(0.06, 1800)), level(bell(0.12, A5), 0.4))),
    "crack": (0.45, mix(struck(breath(0.45, 1100, 120)), level(struck(tone(0.25, 130, 45)), 0.6))),
    "boom": (
        0.75,
        mix(
            struck(breath(1.5, 520, 45)),
            level(struck(tone(1.1, 90, 32)), 0.7),
            level(bell(1.5, D3), 0.25),
        ),
    ),
}

FOLDER.mkdir(exist_ok=True)
for name, (peak, samples) in SOUNDS.items():
    with wave.open(str(FOLDER / f"{name}.wav"), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(
            b"".join(struct.pack("<h", round(it * 32767)) for it in level(samples, peak))
        )
