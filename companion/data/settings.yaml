# The defaults. Your own settings.yaml needs only `format` and the keys that you change.
format: 1

language: auto  # en, fr, or auto to follow the system
narration: full  # full; facts, for the race with no character speaking; or prompts, for nothing else

# Fixed pauses for cards: seconds, or "ok" to wait until OK is pressed.
# With auto there is none, and a card can be answered until the next act.
delays:
  countdown: auto   # before a card acts, before a fireball, on a roll that moves no pawn or allows a win
  after_turn: auto  # the next die does not show before this

play:
  own_button_rolls: false  # on your turn, a click of your own button rolls
  real_die: false          # throw the box's die, and tap its number
  open_hands: false        # everybody's cards are face up
  advice: true             # a player may ask, in private, what the expert rival would do
  adult_code: null         # four digits that guard undo, corrections, overruling and abandoning a game

house_rules:
  dark_spaces_safe: false

sound:
  volume: 70  # 0 to 100
  muted: false
  speech: true

screen:
  rotation: auto    # of the whole screen, in degrees: auto turns a portrait panel on its side
  map_turn: 0       # of the map, in degrees clockwise, to match the board as it lies on the table
  drawn_map: false  # show the drawn island even when the camera has a picture of your own board
  large_text: false # fewer words, readable from a metre

camera:
  recordings: true  # keep the pictures of calls that were questioned or corrected, on this device

# BCM numbers. Wire each button to ground, and each LED through a resistor to ground.
pins:
  roll: 4
  ok: 5
  undo: 6
  player_buttons: [12, 13, 16, 17]
  player_leds: [22, 23, 24, 25]
  chip: null  # the number of the GPIO chip; null finds it
