# The defaults. Your own settings.yaml needs only `format` and the keys that you change.
format: 1

language: auto  # en, fr, or auto to follow the system

# Seconds, or "ok" to wait until OK is pressed.
delays:
  countdown: 3      # before a card acts, before a fireball, on a roll that moves no pawn or allows a win
  after_turn: 1.5   # Roll is deaf this long, so that the others can play a card

house_rules:
  dark_spaces_safe: false

# BCM numbers. Wire each button to ground, and each LED through a resistor to ground.
pins:
  roll: 4
  ok: 5
  undo: 6
  player_buttons: [12, 13, 16, 17]
  player_leds: [22, 23, 24, 25]
