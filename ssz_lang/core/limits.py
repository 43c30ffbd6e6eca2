"""Limits on untrusted content, each well above real use. `docs/limits.md` lists them for authors."""

from typing import Final

FILE_BYTES: Final = 500_000
PACK_FILES: Final = 2_000
PACK_BYTES: Final = 3_000_000
ARCHIVE_BYTES: Final = 10_000_000
UNZIPPED_BYTES: Final = 5_000_000
LINK_CHARACTERS: Final = 100_000
LINE_TOKENS: Final = 2_000
BLOCK_DEPTH: Final = 12  # Python refuses to compile more than 20 nested loops.
EXPRESSION_DEPTH: Final = 40
BRANCHES: Final = 100
CALL_DEPTH: Final = 30
INHERITED_PARTS: Final = 200
SHARED_FACTS: Final = 2_000_000
MESSAGES: Final = 25

NUMBER: Final = 1_000_000
DICE: Final = 200
DIE_SIDES: Final = 1_000
BOARD_INCHES: Final = 200
MAP_FEATURES: Final = 200
MAP_PARTS: Final = 500  # The boxes of which slanting walls and polygons are made.
CORNERS: Final = 50
THIRD_SIDES: Final = 50
MODELS: Final = 200
CARDS: Final = 500
PLAYERS: Final = 8
CAMPAIGN_GAMES: Final = 200
CREW_FILE_CHARACTERS: Final = 20_000
CREW_ENTRIES: Final = 50
EFFECTS_PER_MODEL: Final = 100
GROUP: Final = 10_000
TEXT_CHARACTERS: Final = 200_000
ACCOUNT_CHARACTERS: Final = 20_000_000
PAGE_CHARACTERS: Final = 50_000_000

TURNS: Final = 1_000
ACTIVATIONS_PER_TURN: Final = 2_000
STEPS_PER_TURN: Final = 50_000
STEPS_PER_GAME: Final = 300_000
TRIGGER_DEPTH: Final = 40
