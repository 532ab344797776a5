"""The Critical Injuries of the narrative rules, which stay with a person from one fight to the next."""

from enum import StrEnum


class Injury(StrEnum):
    WINDED = "winded"
    KNOCKED_FROM_COVER = "knocked from cover"
    SHAKEN = "shaken"
    HOBBLED = "hobbled"
    DEEP_WOUND = "deep wound"
    KNOCKED_OUT = "knocked out"
    FLATLINING = "flatlining"
    KILLED = "killed"
    BOUND_UP = "bound up"  # a Deep Wound or Flatlining that has been treated
