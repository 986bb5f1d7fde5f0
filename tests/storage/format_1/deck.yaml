format: 1
cards: {fireball: 4, fake_jewel: 2, cancel: 4, talisman: 4, reroll: 4, extra_turn: 4, take_card: 4, move_ahead_4: 3, move_ahead_5: 3,
  move_ahead_6: 3, move_back_1: 3, move_back_2: 3, move_back_3: 3, double: 4}
