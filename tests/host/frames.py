import json


def unpacked(message):
    """A frame without its attachments, as a page reads it."""
    return json.loads(message[4 : 4 + int.from_bytes(message[:4])])
