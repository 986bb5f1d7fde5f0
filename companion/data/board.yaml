# The 1986 board, model-labelled from one photograph. Nobody has checked it against a real board.
# docs/files.md explains each key, and how to use your own copy.
format: 1

# mm is [east, south, height] from the north-west corner at sea level. Heights are good to about 15 mm.
size_mm: [635, 480]

# Each space is linked to the next. Every pit, and every safe trail (pit: null), is a reading of the relief.
trails:
  witchlord:
    pit: pit_a
    spaces:
    - {id: witchlord_1, shade: dark, mm: [235, 401, 26]}
    - {id: witchlord_2, shade: light, mm: [254, 391, 28]}
    - {id: witchlord_3, shade: dark, mm: [277, 384, 29]}
    - {id: witchlord_4, shade: light, mm: [302, 387, 31]}
    - {id: witchlord_5, shade: light, mm: [325, 388, 33]}
    - {id: witchlord_6, shade: light, mm: [351, 381, 34]}
    - {id: witchlord_7, shade: dark, mm: [378, 384, 36]}
    - {id: witchlord_8, shade: light, mm: [401, 394, 38]}
    - {id: witchlord_9, shade: light, mm: [425, 399, 39]}
    - {id: witchlord_10, shade: dark, mm: [451, 394, 41]}
    - {id: witchlord_11, shade: light, mm: [471, 384, 43]}
    - {id: witchlord_12, shade: dark, mm: [496, 378, 44]}
    - {id: witchlord_13, shade: light, mm: [515, 371, 46]}
  thunder:
    pit: pit_b
    spaces:
    - {id: thunder_1, shade: light, mm: [538, 342, 46]}
    - {id: thunder_2, shade: light, mm: [545, 329, 44]}
    - {id: thunder_3, shade: dark, mm: [554, 310, 41]}
    - {id: thunder_4, shade: light, mm: [560, 287, 39]}
    - {id: thunder_5, shade: light, mm: [554, 263, 36]}
    - {id: thunder_6, shade: light, mm: [554, 240, 34]}
    - {id: thunder_7, shade: dark, mm: [559, 219, 31]}
    - {id: thunder_8, shade: light, mm: [552, 196, 29]}
    - {id: thunder_9, shade: light, mm: [553, 169, 26]}
    - {id: thunder_10, shade: dark, mm: [559, 145, 24]}
    - {id: thunder_11, shade: light, mm: [561, 119, 21]}
    - {id: thunder_12, shade: dark, mm: [539, 92, 19]}
    - {id: thunder_13, shade: light, mm: [510, 88, 16]}
    - {id: thunder_14, shade: dark, mm: [485, 82, 14]}
  beach:
    pit: pit_c
    spaces:
    - {id: beach_1, shade: light, mm: [465, 81, 13]}
    - {id: beach_2, shade: light, mm: [454, 79, 14]}
    - {id: beach_3, shade: dark, mm: [439, 78, 14]}
    - {id: beach_4, shade: light, mm: [423, 64, 14]}
    - {id: beach_5, shade: light, mm: [403, 76, 15]}
    - {id: beach_6, shade: dark, mm: [375, 82, 16]}
    - {id: beach_7, shade: light, mm: [350, 85, 16]}
  blister:
    pit: pit_c
    spaces:
    - {id: blister_1, shade: light, mm: [480, 99, 14]}
    - {id: blister_2, shade: light, mm: [501, 119, 17]}
    - {id: blister_3, shade: dark, mm: [509, 144, 20]}
    - {id: blister_4, shade: light, mm: [492, 174, 24]}
    - {id: blister_5, shade: light, mm: [468, 197, 27]}
    - {id: blister_6, shade: dark, mm: [455, 226, 30]}
    - {id: blister_7, shade: light, mm: [454, 257, 34]}
    - {id: blister_8, shade: dark, mm: [462, 284, 37]}
    - {id: blister_9, shade: light, mm: [465, 314, 40]}
    - {id: blister_10, shade: light, mm: [462, 338, 43]}
    - {id: blister_11, shade: dark, mm: [446, 358, 46]}
    - {id: blister_12, shade: light, mm: [417, 368, 50]}
    - {id: blister_13, shade: light, mm: [388, 358, 53]}
    - {id: blister_14, shade: dark, mm: [360, 348, 56]}
    - {id: blister_15, shade: light, mm: [335, 339, 60]}
    - {id: blister_16, shade: light, mm: [323, 315, 63]}
    - {id: blister_17, shade: light, mm: [321, 295, 66]}
  gully:
    pit: pit_d
    spaces:
    - {id: gully_1, shade: dark, mm: [331, 69, 16]}
    - {id: gully_2, shade: light, mm: [303, 59, 17]}
    - {id: gully_3, shade: light, mm: [273, 60, 19]}
    - {id: gully_4, shade: dark, mm: [245, 62, 20]}
    - {id: gully_5, shade: light, mm: [219, 60, 21]}
    - {id: gully_6, shade: light, mm: [190, 59, 23]}
    - {id: gully_7, shade: dark, mm: [164, 67, 24]}
  chute:
    pit: pit_d
    spaces:
    - {id: chute_1, shade: light, mm: [179, 76, 25]}
    - {id: chute_2, shade: dark, mm: [202, 84, 28]}
    - {id: chute_3, shade: light, mm: [224, 94, 31]}
    - {id: chute_4, shade: light, mm: [245, 103, 34]}
    - {id: chute_5, shade: dark, mm: [267, 108, 36]}
    - {id: chute_6, shade: light, mm: [291, 118, 39]}
    - {id: chute_7, shade: light, mm: [310, 131, 42]}
    - {id: chute_8, shade: light, mm: [328, 147, 45]}
    - {id: chute_9, shade: dark, mm: [352, 166, 48], doubt: The idol hid half of it}
    - {id: chute_10, shade: light, mm: [372, 179, 51]}
    - {id: chute_11, shade: light, mm: [393, 198, 54]}
    - {id: chute_12, shade: light, mm: [403, 219, 57]}
    - {id: chute_13, shade: dark, mm: [407, 239, 59]}
    - {id: chute_14, shade: light, mm: [399, 253, 62]}
    - {id: chute_15, shade: light, mm: [381, 259, 65]}
    - {id: chute_16, shade: light, mm: [363, 259, 68]}
  cave3_steps:
    pit: null
    spaces:
    - {id: cave3_steps_1, shade: dark, mm: [337, 119, 30]}
    - {id: cave3_steps_2, shade: light, mm: [359, 124, 33]}
    - {id: cave3_steps_3, shade: light, mm: [378, 137, 36]}
  cave6_path:
    pit: null
    spaces:
    - {id: cave6_path_1, shade: light, mm: [443, 302, 44]}
    - {id: cave6_path_2, shade: light, mm: [422, 298, 44]}
    - {id: cave6_path_3, shade: light, mm: [401, 301, 44]}
    - {id: cave6_path_4, shade: light, mm: [384, 312, 44]}
  high_road:
    pit: null
    spaces:
    - {id: high_road_1, shade: light, mm: [203, 113, 44]}
    - {id: high_road_2, shade: light, mm: [179, 109, 45]}
    - {id: high_road_3, shade: dark, mm: [152, 110, 46]}
    - {id: high_road_4, shade: light, mm: [127, 118, 47]}
    - {id: high_road_5, shade: dark, mm: [110, 138, 48]}
  low_road:
    pit: null
    spaces:
    - {id: low_road_1, shade: light, mm: [144, 74, 26]}
    - {id: low_road_2, shade: light, mm: [121, 86, 30], doubt: 'A ridge hid it: its shade is a guess, and so is its being there'}
    - {id: low_road_3, shade: dark, mm: [103, 100, 33], doubt: 'It lay in shadow, so it may be light'}
    - {id: low_road_4, shade: light, mm: [90, 117, 36]}
    - {id: low_road_5, shade: dark, mm: [87, 136, 40]}
  bluff:
    pit: null
    spaces:
    - {id: bluff_1, shade: light, mm: [57, 208, 12]}
    - {id: bluff_2, shade: dark, mm: [65, 189, 22]}
    - {id: bluff_3, shade: light, mm: [85, 198, 33]}
    - {id: bluff_4, shade: light, mm: [103, 180, 44]}
    - {id: bluff_5, shade: light, mm: [118, 200, 54]}
  chasm:
    pit: null
    spaces:
    - {id: chasm_1, shade: light, mm: [210, 198, 58]}
    - {id: chasm_2, shade: dark, mm: [221, 203, 54]}
    - {id: chasm_3, shade: light, mm: [229, 228, 50]}
  viper:
    pit: pit_e
    spaces:
    - {id: viper_1, shade: dark, mm: [170, 272, 38]}
    - {id: viper_2, shade: light, mm: [148, 274, 36]}
    - {id: viper_3, shade: dark, mm: [125, 281, 34]}
    - {id: viper_4, shade: light, mm: [114, 307, 32]}
    - {id: viper_5, shade: dark, mm: [119, 334, 30]}
    - {id: viper_6, shade: light, mm: [131, 352, 28]}
    - {id: viper_7, shade: light, pit: pit_f, mm: [148, 374, 26]}
    - {id: viper_8, shade: dark, pit: pit_f, mm: [162, 398, 24]}
  dock_run:
    pit: pit_f
    spaces:
    - {id: dock_run_1, shade: light, mm: [157, 416, 22]}
    - {id: dock_run_2, shade: dark, mm: [129, 405, 20]}
    - {id: dock_run_3, shade: light, mm: [109, 392, 18]}
    - {id: dock_run_4, shade: light, mm: [92, 373, 16]}
    - {id: dock_run_5, shade: light, mm: [79, 353, 13], doubt: Only part of it was in view}
    - {id: dock_run_6, shade: light, mm: [72, 327, 11], doubt: Only part of it was in view}
    - {id: dock_run_7, shade: light, mm: [65, 297, 9]}
    - {id: dock_run_8, shade: light, mm: [61, 272, 7]}

# Places outside the trails. Bridges apart, a pawn is safe on them.
places:
- {id: start, kind: start, radius_mm: 19, mm: [205, 406, 44]}
- {id: witchlord_step, kind: sorcerer_step, shade: light, mm: [533, 363, 50]}
- {id: vulkar_point, kind: summit, mm: [350, 273, 72], doubt: 'The jewel covered it, and no slab showed'}
- {id: road_fork, kind: trail, shade: light, mm: [101, 159, 48]}
- {id: bridge_1, kind: bridge, mm: [160, 199, 58]}
- {id: bridge_2, kind: bridge, mm: [203, 242, 50], doubt: 'The surveyed box lacked this bridge, so it is set between its marks'}
- {id: viper_landing, kind: trail, shade: light, mm: [170, 255, 48], doubt: It may be two spaces}
- {id: dock, kind: dock, mm: [59, 247, 3]}
- {id: water, kind: water, radius_mm: 15, mm: [33, 201, 0]}
- {id: cave_1, kind: cave, number: 1, mm: [345, 367, 40]}
- {id: cave_2, kind: cave, number: 2, mm: [537, 185, 26], doubt: Its number could not be read}
- {id: cave_3, kind: cave, number: 3, mm: [394, 153, 38]}
- {id: cave_4, kind: cave, number: 4, mm: [282, 199, 40], doubt: Its number could not be read}
- {id: cave_5, kind: cave, number: 5, mm: [196, 131, 50]}
- {id: cave_6, kind: cave, number: 6, mm: [368, 304, 44]}
- {id: pit_a, kind: pit, rubble: witchlord_4, radius_mm: 15, mm: [301, 410, 28]}
- {id: pit_b, kind: pit, rubble: thunder_5, radius_mm: 15, mm: [534, 259, 35]}
- {id: pit_c, kind: pit, rubble: beach_1, radius_mm: 15, mm: [459, 110, 14]}
- {id: pit_d, kind: pit, rubble: gully_2, radius_mm: 15, mm: [300, 79, 19]}
- {id: pit_e, kind: pit, rubble: viper_2, radius_mm: 15, mm: [154, 298, 38]}
- {id: pit_f, kind: pit, rubble: viper_7, radius_mm: 15, mm: [131, 385, 28]}

# Things that no pawn stands on. The fifth marble is inside the idol.
fixtures:
- {id: marble_south, kind: perch, mm: [295, 356, 61]}
- {id: marble_east, kind: perch, mm: [522, 351, 58]}
- {id: marble_northeast, kind: perch, mm: [405, 188, 54]}
- {id: marble_northwest, kind: perch, mm: [194, 159, 66]}
- {id: idol, kind: idol, mm: [323, 261, 72]}
- {id: jewel, kind: jewel, mm: [347, 282, 80]}
- {id: ruin, kind: token_store, mm: [541, 380, 58]}

# Cave 4 has no link: the die is the only way in or out.
links:
- {between: [start, witchlord_1]}
- {between: [witchlord_13, witchlord_step]}
- {between: [witchlord_step, thunder_1]}
- {between: [thunder_14, beach_1]}
- {between: [beach_1, blister_1]}
- {between: [thunder_14, blister_1], doubt: 'The slabs touch, yet the only junction may be beach_1'}
- {between: [blister_17, vulkar_point]}
- {between: [chute_16, vulkar_point]}
- {between: [beach_7, gully_1]}
- {between: [gully_7, chute_1]}
- {between: [gully_7, low_road_1]}
- {between: [chute_8, cave3_steps_1]}
- {between: [beach_7, cave3_steps_1], doubt: 'There may be no link, or one to cave3_steps_2'}
- {between: [blister_9, cave6_path_1], doubt: The path may leave from blister_8}
- {between: [chute_3, high_road_1], doubt: 'The road may leave from chute_2, or not join the chute'}
- {between: [high_road_5, road_fork]}
- {between: [low_road_5, road_fork]}
- {between: [road_fork, bluff_4], doubt: The fork may join bluff_5}
- {between: [water, bluff_1]}
- {between: [bluff_5, bridge_1]}
- {between: [bridge_1, chasm_1]}
- {between: [chasm_3, bridge_2]}
- {between: [bridge_2, viper_landing]}
- {between: [viper_landing, viper_1]}
- {between: [viper_8, dock_run_1]}
- {between: [dock_run_8, dock]}
- {between: [witchlord_6, cave_1]}
- {between: [thunder_8, cave_2], doubt: The mouth may be thunder_9}
- {between: [cave3_steps_3, cave_3]}
- {between: [high_road_1, cave_5]}
- {between: [cave6_path_4, cave_6]}

# Where marbles seem to run. All doubtful: used for advice, never as proof of a hit.
routes:
- {marble: idol, facing: south-east, runs: [[blister_17, blister_1], [beach_1, beach_1]]}
- {marble: idol, facing: east, runs: [[chute_16, chute_1], [gully_7, gully_1]]}
- {marble: idol, facing: west, runs: [[viper_1, viper_8], [dock_run_1, dock_run_8]]}
- {marble: idol, facing: south, runs: [[witchlord_5, witchlord_1]]}
- {marble: marble_south, facing: west, runs: [[viper_8, viper_8], [dock_run_1, dock_run_8]]}
- {marble: marble_south, facing: south-east, runs: [[witchlord_5, witchlord_1]]}
- {marble: marble_east, facing: south-west, runs: [[witchlord_10, witchlord_1]]}
- {marble: marble_east, facing: north, runs: [[thunder_3, thunder_14], [beach_1, beach_7]]}
- {marble: marble_northeast, facing: north-east, runs: [[blister_1, blister_1], [beach_1, beach_7]]}
- {marble: marble_northwest, facing: south-west, runs: [[bridge_1, bridge_1]]}
- {marble: marble_northwest, facing: east, runs: [[bridge_2, bridge_2]]}
