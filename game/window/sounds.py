"""Quiet sounds, made from sine waves and noise. With no audio device they are silent."""

from functools import cache

import numpy as np
import pygame

RATE = 22050
_VOICES = {  # seconds, pitch at the start and the end, share of noise
    "move": (0.7, 70, 55, 0.7),
    "shot": (0.22, 900, 260, 0.05),
    "damage": (0.25, 120, 50, 0.6),
    "crash": (0.4, 80, 40, 0.9),
    "out": (0.9, 90, 30, 0.8),
    "result": (0.8, 440, 440, 0.0),
}


def waveform(kind: str) -> "np.ndarray[tuple[int], np.dtype[np.int16]]":
    seconds, first, last, noise = _VOICES[kind]
    time = np.linspace(0, 1, int(seconds * RATE))
    tone = np.sin(2 * np.pi * np.cumsum(np.geomspace(first, last, len(time))) / RATE)
    rumble = np.convolve(np.random.default_rng(0).normal(0, 2, len(time)), np.ones(40) / 40, "same")
    wave = ((1 - noise) * tone + noise * rumble) * np.minimum(time * 30, 1) * (1 - time) ** 2
    return np.asarray(wave * 4000, np.int16)


@cache
def _sound(kind: str) -> pygame.mixer.Sound | None:
    return pygame.mixer.Sound(buffer=waveform(kind).tobytes()) if _speaker() else None


@cache
def _speaker() -> bool:
    try:
        pygame.mixer.init(RATE, -16, 1, allowedchanges=0)
    except (pygame.error, NotImplementedError):
        return False
    return True


def play(kind: str) -> None:
    """Play the sound of a kind of event, if it has one."""
    if kind in _VOICES and (sound := _sound(kind)):
        sound.stop()
        sound.play()
