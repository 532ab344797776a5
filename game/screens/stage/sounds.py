"""Sounds, made from sine waves and noise."""

from typing import NamedTuple

import numpy as np

from game.drawing.beams import IMPACT
from game.drawing.playback import SECONDS
from game.engine import events
from game.engine.events import Event
from game.records.story import is_in_flight
from game.space.hexes import Floats
from game.ui.platform import RATE

LOUDEST = 8000


class Voice(NamedTuple):
    seconds: float
    first_pitch: float
    last_pitch: float
    noise: float  # its share of the sound
    loudness: float = 0.45
    delay: float = 0


Sound = tuple[Voice, ...]

_BEAM = Voice(0.24, 1100, 240, 0.05, 0.35)
_ARRIVES = IMPACT * SECONDS[events.Shot]
_IMPACT = Voice(0.4, 110, 38, 0.45, 0.9, _ARRIVES), Voice(0.09, 700, 300, 0.8, 0.5, _ARRIVES)
_ROCKET = Voice(0.25, 200, 420, 0.85, 0.4)
_EXPLOSION = Voice(1.3, 70, 24, 0.55, 1), Voice(0.15, 500, 120, 0.9, 0.7), Voice(0.8, 55, 30, 0.8, 0.7, 0.22)
_ALARM = Voice(0.11, 620, 620, 0, 0.22), Voice(0.16, 466, 466, 0, 0.22, 0.12)
_SOUNDS: dict[type[Event], Sound] = {
    events.Move: (Voice(0.8, 70, 55, 0.7),),
    events.Crash: (Voice(0.6, 80, 36, 0.8, 1),),
    events.Result: (Voice(0.9, 330, 330, 0, 0.3), Voice(0.8, 440, 440, 0, 0.3, 0.14)),
}


def sound_of(event: Event) -> Sound:
    if isinstance(event, events.Attack):
        flight = _BEAM if isinstance(event, events.Shot) else _ROCKET
        return (flight, *_IMPACT) if event.hits and not is_in_flight(event) else (flight,)
    if isinstance(event, events.Out) and event.wrecked:
        return _EXPLOSION
    if isinstance(event, events.Damage) and event.callout:
        return _ALARM
    return _SOUNDS.get(type(event), ())


def _wave_of(voice: Voice) -> Floats:
    time = np.linspace(0, 1, int(voice.seconds * RATE))
    tone = np.sin(2 * np.pi * np.cumsum(np.geomspace(voice.first_pitch, voice.last_pitch, len(time))) / RATE)
    grain = max(4, round(3000 / voice.first_pitch))  # the lower the pitch, the duller the noise
    rumble = np.convolve(np.random.default_rng(0).normal(0, 0.4, len(time)), np.ones(grain) / grain**0.5, "same")
    wave = ((1 - voice.noise) * tone + voice.noise * rumble) * np.minimum(time * 40, 1) * (1 - time) ** 2
    return np.concatenate([np.zeros(int(voice.delay * RATE)), voice.loudness * wave])


class Mix(NamedTuple):
    """Its voices sound together."""

    voices: Sound

    def samples(self) -> bytes:
        waves = [_wave_of(voice) for voice in self.voices]
        mixed = np.zeros(max(map(len, waves)))
        for wave in waves:
            mixed[: len(wave)] += wave
        return np.asarray(np.tanh(mixed) * LOUDEST, "<i2").tobytes()
