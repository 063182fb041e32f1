"""How large things may be. Each is far above real use; past it, the refusal is quick."""

FIGHTERS = 10_000
DICE = 1_000
DICE_TOTAL = 10**12
ODDS_TOTALS = 10_000  # of a formula whose exact odds are asked for
ODDS_STEPS = 1_000_000
SHEET_DICE = 500_000  # on all the sheets that one action writes
COLUMNS = 1_000
NAME_LENGTH = 200
HANDLE_LENGTH = 12
ACTION_LENGTH = 10_000
CHARACTERISTIC = 999
TURNS = 999
NUMBER = 1_000_000
FIGHT_BYTES = 500_000_000
TEXT_FILE_BYTES = 5_000_000
