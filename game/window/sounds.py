"""Quiet sounds, made from sine waves and noise. With no audio device they are silent."""

from functools import cache
from typing import NamedTuple

import numpy as np
import pygame

from game.engine import events
from game.engine.events import Event

RATE = 22050


class Voice(NamedTuple):
    seconds: float
    first_pitch: float
    last_pitch: float
    noise: float  # its share of the sound


VOICES: dict[type[Event], Voice] = {
    events.Move: Voice(0.7, 70, 55, 0.7),
    events.Shot: Voice(0.22, 900, 260, 0.05),
    events.Damage: Voice(0.25, 120, 50, 0.6),
    events.Crash: Voice(0.4, 80, 40, 0.9),
    events.Out: Voice(0.9, 90, 30, 0.8),
    events.Result: Voice(0.8, 440, 440, 0.0),
}


def waveform(voice: Voice) -> "np.ndarray[tuple[int], np.dtype[np.int16]]":
    seconds, first, last, noise = voice
    time = np.linspace(0, 1, int(seconds * RATE))
    tone = np.sin(2 * np.pi * np.cumsum(np.geomspace(first, last, len(time))) / RATE)
    rumble = np.convolve(np.random.default_rng(0).normal(0, 2, len(time)), np.ones(40) / 40, "same")
    wave = ((1 - noise) * tone + noise * rumble) * np.minimum(time * 30, 1) * (1 - time) ** 2
    return np.asarray(wave * 4000, np.int16)


@cache
def _sound(voice: Voice) -> pygame.mixer.Sound | None:
    return pygame.mixer.Sound(buffer=waveform(voice).tobytes()) if _speaker() else None


@cache
def _speaker() -> bool:
    try:
        pygame.mixer.init(RATE, -16, 1, allowedchanges=0)
    except (pygame.error, NotImplementedError):
        return False
    return True


def play(kind: type[Event]) -> None:
    """Play the sound of a kind of event, if it has one."""
    if kind in VOICES and (sound := _sound(VOICES[kind])):
        sound.stop()
        sound.play()
